sources:
  - name: raw
    config:
      meta:
        external_location: raw/{name}.csv
    tables:
      - name: accounts
      - name: contacts
