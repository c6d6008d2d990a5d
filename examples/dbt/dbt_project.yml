name: crm
profile: crm
flags:
  send_anonymous_usage_stats: false
models:
  crm:
    cleaned:
      +materialized: view
    interlock:
      +materialized: external
