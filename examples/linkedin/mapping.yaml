sources:
  - file: Connections.csv
    tables:
      - table: companies
        skip_empty: [name]
        columns:
          key: Company
          name: Company
      - table: people
        skip_empty: [name] # a hidden profile leaves only its date
        columns:
          key: URL
          name: [First Name, Last Name]
          email: Email Address
      - table: employments
        skip_empty: [company, person]
        columns:
          person: URL
          company: Company
          title: Position
          current: {value: true}
