sources:
  - file: title.basics.tsv.gz
    quoting: none
    nulls: ['\N']
    list_separator: ","
    tables:
      - table: companies
        columns: {key: tconst, name: primaryTitle, founded: startYear, industries: genres}

  - file: name.basics.tsv.gz
    quoting: none
    nulls: ['\N']
    list_separator: ","
    tables:
      - table: people
        columns: {key: nconst, name: primaryName, skills: primaryProfession}

  - file: title.principals.tsv.gz
    quoting: none
    nulls: ['\N']
    tables:
      - table: employments
        columns: {key: [tconst, ordering], person: nconst, company: tconst, title: category}
