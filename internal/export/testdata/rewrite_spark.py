"""Reads both exports with PySpark, prints their counts, and writes them again as folders of part files."""

import json
import sys
from pathlib import Path

from pyspark.sql import SparkSession

parquet, csv, out = map(Path, sys.argv[1:])
spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.ui.enabled", "false")
    # For tables this small, compiling takes longer than it saves.
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.sql.session.timeZone", "UTC")
    # Spark otherwise refuses to write the earliest times in its usual INT96.
    .config("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED")
    .getOrCreate()
)

rows = {}
for path in parquet.glob("*.parquet"):
    name = path.stem
    typed = spark.read.parquet(str(path))
    text = spark.read.csv(str(csv / f"{name}.csv"), header=True, multiLine=True, escape='"')
    rows |= {f"{name}.parquet": typed.count(), f"{name}.csv": text.count()}
    typed.write.parquet(str(out / "parquet" / name), compression="snappy")
    typed.write.option("maxRecordsPerFile", 25).json(
        str(out / "json" / name), compression="gzip", ignoreNullFields=False, timestampFormat="yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX"
    )
    text.write.option("maxRecordsPerFile", 25).csv(
        str(out / "csv" / name), header=True, ignoreLeadingWhiteSpace=False, ignoreTrailingWhiteSpace=False
    )
print(json.dumps({"rows": rows}))
