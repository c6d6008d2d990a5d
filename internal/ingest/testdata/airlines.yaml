sources:
  - file: airlines.dat
    header: [id, name, alias, iata, icao, callsign, country, active]
    nulls: ['\N']
    tables:
      - table: companies
        columns:
          key: &airline {column: id, prefix: airline-}
          name: name
          aliases: alias
          industries: {value: Airlines}
      # Apart from the rest, as some rows have a call sign for a country.
      - table: companies
        columns:
          key: *airline
          country:
            column: country
            values: {Netherland: NL, "Russia]]": RU, Canadian Territories: CA, Somali Republic: SO, Netherlands Antilles: ""}
