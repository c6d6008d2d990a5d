sources:
  - file: fortune500-2019.csv
    tables:
      - table: companies
        columns:
          key: company_name
          name: company_name
          domain: website
          country: {value: US}
          city: location
          headcount: employees
          revenue: {column: revenue ($M), scale: 1000000}
          industries: [industry, sector]
      - table: people
        skip_empty: [name]
        columns:
          key: [company_name, ceo]
          name: ceo
      - table: employments
        columns:
          person: [company_name, ceo]
          company: company_name
          title: ceo_title
          current: {value: true}
