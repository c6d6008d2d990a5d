"""Finds the connected components of a Parquet export: spark-submit components.py EXPORT OUT"""

import sys
from functools import reduce

from graphframes import GraphFrame
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

export, out = sys.argv[1:]
spark = SparkSession.builder.appName("interlock-components").getOrCreate()

# A table is one file, or with --part-size a folder of them.
in_parts = spark.read.load(export, "binaryFile", pathGlobFilter="companies.parquet").select("path").isEmpty()


def table(name):
    return spark.read.parquet(f"{export}/{name}" if in_parts else f"{export}/{name}.parquet")


def node(kind, column):
    """Keys are unique only within a kind, so a vertex is named as in the API: Company:acme."""
    return F.concat(F.lit(f"{kind}:"), column)


def nodes(name, kind):
    return table(name).select(node(kind, "key").alias("id"), "name")


def links(name, one, other):
    # A post may have no organisation, and a minister no person.
    return table(name).select(one.alias("src"), other.alias("dst")).dropna()


vertices = [nodes("companies", "Company"), nodes("people", "Person"), nodes("ministers", "Minister")]
edges = [
    links("employments", node("Person", "person"), node("Company", "company")),
    links("ownerships", F.col("owner"), node("Company", "company")),
    links("investments", node("Company", "investor"), node("Company", "company")),
    links("posts", node("Minister", "minister"), node("Company", "organisation")),
    links("ministers", node("Minister", "key"), node("Person", "person")),
]
graph = GraphFrame(reduce(DataFrame.union, vertices), reduce(DataFrame.union, edges))
found = graph.connectedComponents(algorithm="two_phase", broadcastThreshold=-1, use_local_checkpoints=True)

# GraphFrames' numbers may differ from run to run, so a component takes the least id in it.
components = found.groupBy("component").agg(F.min("id").alias("least"), F.count("*").alias("size"))
members = found.join(components, "component").select("id", "name", F.col("least").alias("component"), "size")
members.write.parquet(out, mode="overwrite")
