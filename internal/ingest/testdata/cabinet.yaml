sources:
  - file: cabinet-turnover.csv
    # A job that runs over two administrations has the other's name for a date.
    nulls: [Reagan admin, Bush admin, Clinton admin, Obama admin, Still in office]
    tables:
      - table: companies
        columns:
          key: president
          name: {column: president, prefix: "Cabinet of "}
      - table: people
        columns:
          key: appointee
          name: appointee
      - table: employments
        columns:
          person: appointee
          company: president
          title: position
          start: start_date
          end: end_date
