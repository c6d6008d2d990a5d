sources:
  - file: BasicCompanyData.csv
    date_format: dmy
    tables:
      - table: companies
        columns:
          key: {column: CompanyNumber, prefix: gb-}
          identifiers: {column: CompanyNumber, prefix: "companies-house:"}
          name: CompanyName
          aliases: [PreviousName_1.CompanyName, PreviousName_2.CompanyName]
          country: {value: GB} # where it is registered
          city: RegAddress.PostTown
          founded: IncorporationDate
          industries:
            columns: [SICCode.SicText_1, SICCode.SicText_2, SICCode.SicText_3, SICCode.SicText_4]
            nulls: [None Supplied]
