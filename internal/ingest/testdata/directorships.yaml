sources:
  - file: company_directorships.csv
    tables:
      - table: companies
        columns:
          key: &company {column: cikcode, prefix: cik-}
          name: company_name
      - table: people
        columns:
          key: director_name
          name: director_name
          skills: {column: software_background, values: {t: Software, f: ""}}
      - table: employments
        columns:
          person: director_name
          company: *company
          title: {value: Director}
          start: start_date
          end: end_date
