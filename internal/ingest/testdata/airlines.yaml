sources:
  - file: airlines.dat
    header: [id, name, alias, iata, icao, callsign, country, active]
    nulls: ['\N']
    tables:
      - table: companies
        columns:
          key: {column: id, prefix: airline-}
          name: name
          aliases: alias
          industries: {value: Airlines}
          country:
            column: country
            values: {Netherland: NL, "Russia]]": RU, Canadian Territories: CA, Somali Republic: SO}
