sources:
  - file: companies_by_revenue.csv
    tables:
      - table: companies
        columns:
          key: Name
          name: Name
          city: Headquarters
          headcount: Employees
          revenue: {column: Revenue (USD millions), scale: 1000000}
          industries: Industry
