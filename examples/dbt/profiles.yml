crm:
  target: local
  outputs:
    local:
      type: duckdb
      # Each external model becomes NAME.parquet here.
      external_root: out
