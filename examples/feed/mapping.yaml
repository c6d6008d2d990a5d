sources:
  - file: business.xml
    tables:
      - table: stories
        columns:
          key: {column: key, prefix: business-} # its ids are plain numbers, which another feed may use too
          title: title
          body: body
          url: url
          published: published
          topics: topics
  - file: markets.atom
    tables:
      - table: stories
