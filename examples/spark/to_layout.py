"""Writes a warehouse's tables as Parquet in Interlock's import layout: spark-submit to_layout.py WAREHOUSE OUT"""

import sys

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

warehouse, out = sys.argv[1:]
spark = SparkSession.builder.appName("interlock-layout").getOrCreate()


def table(name, schema):
    """With a catalog, this is spark.read.table(name)."""
    return spark.read.csv(f"{warehouse}/{name}.csv", schema, header=True, escape='"', mode="FAILFAST")


def key(prefix, column):
    """A key comes from the warehouse's id, so that the next run updates the same node."""
    return F.concat(F.lit(prefix), F.col(column).cast("string"))


versions = table(
    "dim_account",
    "account_id long, account_name string, country string, sectors string, revenue_cents long, is_test boolean, valid_from date",
)
contacts = table("dim_contact", "contact_id long, first_name string, last_name string, email string")
roles = table("fact_role", "contact_id long, account_id long, role string, joined_on date, left_on date")
holdings = table("fact_holding", "holder_account_id long, account_id long, fraction decimal(7, 6), since date")

# Parts have no order, so each key must come once: here, as the account's latest version.
newest_first = Window.partitionBy("account_id").orderBy(F.desc("valid_from"))
accounts = versions.withColumn("age", F.row_number().over(newest_first)).where("age = 1 AND NOT is_test")

# Import rejects a link to a node that it does not know.
roles = roles.distinct().join(accounts, "account_id", "semi").join(contacts, "contact_id", "semi")
holders = accounts.select(F.col("account_id").alias("holder_account_id"))
holdings = holdings.join(accounts, "account_id", "semi").join(holders, "holder_account_id", "semi")

layout = {
    "companies": accounts.select(
        key("account-", "account_id").alias("key"),
        F.trim("account_name").alias("name"),  # import keeps the space around Parquet's texts
        "country",
        F.split("sectors", r"\s*;\s*").alias("industries"),
        (F.col("revenue_cents") / 100).alias("revenue"),
    ),
    "people": contacts.join(roles, "contact_id", "semi").select(
        key("contact-", "contact_id").alias("key"),
        F.concat_ws(" ", "first_name", "last_name").alias("name"),
        F.lower("email").alias("email"),
    ),
    "employments": roles.select(
        key("contact-", "contact_id").alias("person"),
        key("account-", "account_id").alias("company"),
        F.col("role").alias("title"),
        F.col("joined_on").alias("start"),
        F.col("left_on").alias("end"),
        F.isnull("left_on").alias("current"),
    ),
    "ownerships": holdings.select(
        key("Company:account-", "holder_account_id").alias("owner"),
        key("account-", "account_id").alias("company"),
        (F.col("fraction") * 100).alias("share"),
        F.col("since").alias("start"),
        F.lit(True).alias("current"),
    ),
}
for name, rows in layout.items():
    rows.write.parquet(f"{out}/{name}", mode="overwrite")
