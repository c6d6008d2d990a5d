sources:
  - file: largest.csv
    tables:
      - table: companies
        columns:
          key: Company
          name: Company
          domain: Website
          country: {value: US}
          headcount: Employees
          revenue: {column: Revenue ($M), scale: 1000000}
          industries: [Sector, Industry]
      # The list has no ids, and two chiefs may share a name, so the company is part of the key.
      - table: people
        skip_empty: [name]
        columns:
          key: [Company, CEO]
          name: CEO
      - table: employments
        skip_empty: [title]
        columns:
          person: [Company, CEO]
          company: Company
          title: CEO Title
          current: {value: true}
