sources:
  - database: ${NEWSROOM}
    password_env: NEWSROOM_PASSWORD
    query: SELECT id, name, country FROM organisations
    tables:
      - table: companies
        columns: {key: id, name: name, country: country}

  - database: ${NEWSROOM}
    password_env: NEWSROOM_PASSWORD
    query: SELECT id, name, office, party FROM politicians
    tables:
      - table: ministers
        columns: {key: id, name: name, portfolio: office, party: party}

  - database: ${NEWSROOM}
    password_env: NEWSROOM_PASSWORD
    query: SELECT * FROM articles WHERE published_at IS NOT NULL AND updated_at >= :since
    since: 1970-01-02
    tables:
      - table: stories
        columns:
          key: id
          title: headline
          body: body
          published: published_at
          topics: {column: tags, list_separator: ","}

  # The editors' own tags hold even where a story does not name the organisation.
  - database: ${NEWSROOM}
    password_env: NEWSROOM_PASSWORD
    query: >
      SELECT article_id, CONCAT('Company:', organisation_id) AS entity
      FROM article_organisations JOIN articles ON id = article_id
      WHERE published_at IS NOT NULL AND updated_at >= :since
    since: 1970-01-02
    tables:
      - table: story_links
        columns: {story: article_id, entity: entity, verdict: {value: synced}}
