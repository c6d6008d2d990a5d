"""Writes the Parquet files beside it, each as its library really does.

pip install pyarrow pandas fastparquet polars duckdb, then run it in this folder.
"""

import datetime as dt

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

at = dt.datetime(2019, 12, 31, 15)
arrow = pa.table({
    "half": pa.array([np.float16(0.1), np.float16(2050)]),
    "tokyo": pa.array([at, None], pa.timestamp("s", "Asia/Tokyo")),
    "offset": pa.array([at, None], pa.timestamp("ns", "+09:30")),
    "mean time": pa.array([dt.datetime(1856, 1, 1, 4, 56, 2), None], pa.timestamp("us", "America/New_York")),
    "nowhere": pa.array([at, None], pa.timestamp("us")).cast(pa.int64()).cast(pa.timestamp("us", "Mars/Olympus")),
    "naive": pa.array([at, None]),
    "inner": pa.array([{"tags": ["a"], "at": at}, None], pa.struct({"tags": pa.list_(pa.string()), "at": pa.timestamp("us", "Asia/Tokyo")})),
    "date64": pa.array([at.date(), None], pa.date64()),
    "clock": pa.array([dt.time(14, 30), None], pa.time32("s")),
    "duration": pa.array([dt.timedelta(1), None]),
    "large": pa.array([["a", None, "b"], []], pa.large_list(pa.large_string())),
    "fixed": pa.array([[1, 2], [3, 4]], pa.list_(pa.int8(), 2)),
    "category": pa.array(["a", None]).dictionary_encode(),
    "json": pa.array(['["x","y"]', '"z"'], pa.json_()),
    "bool8": pa.array([1, 0], pa.int8()).cast(pa.bool8()),
    "opaque": pa.array([7, None]).cast(pa.opaque(pa.int64(), "money", "postgres")),
    "null": pa.nulls(2),
    "map": pa.array([[("a", 1)], []], pa.map_(pa.string(), pa.int8())),
    "lists": pa.array([[["a"]], []]),
    "jobs": pa.array([[{"title": "CEO"}, {"title": "Chair"}], []]),
})
pq.write_table(arrow, "pyarrow.parquet", write_statistics=False)

with pq.ParquetWriter("empty-groups.parquet", pa.schema({"key": pa.string()})) as writer:
    for keys in [], ["a"], [], ["b"]:
        writer.write_table(pa.table({"key": pa.array(keys, pa.string())}))
pq.write_table(pa.table({"key": pa.array([], pa.string())}), "no-rows.parquet")

periods = {name: pd.PeriodIndex(["1969-04-30", None], freq=name) for name in "YMDQ"}
pd.DataFrame(periods, index=pd.RangeIndex(10, 30, 10, name="key")).to_parquet("pandas.parquet")
pd.DataFrame({"key": list("abc")}, index=[5, 9, 2]).to_parquet("pandas-index.parquet")
pd.DataFrame({
    "key": ["a", ""],
    "tags": [["x", "y"], None],
    "berlin": pd.to_datetime(["2020-01-01", None]).tz_localize("Europe/Berlin"),
    "duration": pd.to_timedelta([1, None], unit="h"),
}).to_parquet("fastparquet.parquet", engine="fastparquet")

pl.DataFrame({
    "tokyo": pl.Series([at]).dt.replace_time_zone("Asia/Tokyo"),
    "duration": [dt.timedelta(1)],
    "wide": pl.Series([5], dtype=pl.Int128),
    "enum": pl.Series(["a"], dtype=pl.Enum(["a"])),
}).write_parquet("polars.parquet")

duckdb.sql("""COPY (SELECT ['"a"'::JSON, '1'::JSON] AS jsons, INTERVAL 3 DAY AS span, 'infinity'::DATE AS day,
    '-infinity'::TIMESTAMP AS moment, 'a'::VARIANT AS variant, 'POINT(1 2)'::GEOMETRY AS point) TO 'duckdb.parquet'""")

pq.write_table(pa.table({"key": ["x" * (300 << 20), "b"]}), "huge-cell.parquet", compression="brotli")
