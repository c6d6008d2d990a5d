"""Loads a kuzu export into Ladybug, and prints what it holds."""

import json
import sys

import ladybug

export, scratch = sys.argv[1:]
connection = ladybug.Connection(ladybug.Database(f"{scratch}/graph", buffer_pool_size=1 << 30))
connection.execute(f'IMPORT DATABASE "{export}"')


def pairs(query):
    return dict(connection.execute(query).get_all())


nodes = pairs("MATCH (n) RETURN label(n), count(*)")
links = pairs("MATCH ()-[r]->() RETURN label(r), count(*)")
print(json.dumps({
    "rows": nodes | links,
    "bodies": pairs("MATCH (s:Story) RETURN s.key, s.body"),
    "aliases": pairs("MATCH (c:Company) RETURN c.key, c.aliases"),
    "employers": pairs("MATCH ()-[r:WORKED_AT]->(c:Company) RETURN r.key, c.key"),
    "shares": pairs("MATCH ()-[r:OWNS]->() RETURN r.key, r.share"),
}))
