"""Reads a csv or parquet export with DuckDB's defaults, and prints what it holds."""

import json
import sys
from pathlib import Path

import duckdb

tables = {path.stem: duckdb.sql(f"FROM '{path}'") for path in Path(sys.argv[1]).glob("[!_]*")}


def pairs(table, column):
    return dict(tables[table].select("key", column).fetchall())


found = {"rows": {name: len(table.fetchall()) for name, table in tables.items()}}
if sys.argv[2] == "parquet":
    found |= {
        "bodies": pairs("stories", "body"),
        "aliases": pairs("companies", "aliases"),
        "employers": pairs("employments", "company"),
        "shares": pairs("ownerships", "share"),
    }
print(json.dumps(found))
