"""Ladybug's side of the benchmark: ladybug_peer.py DATABASE copy TABLES, or DATABASE count, with JSON in and out."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

import ladybug

SCHEMA = """
CREATE NODE TABLE Company(key STRING PRIMARY KEY, name STRING, domain STRING, country STRING, city STRING,
  description STRING, headcount INT64, revenue DOUBLE, founded INT64);
CREATE NODE TABLE Person(key STRING PRIMARY KEY, name STRING, email STRING, phone STRING);
CREATE REL TABLE WORKED_AT(FROM Person TO Company, title STRING, `start` STRING, `end` STRING, `current` BOOLEAN, source STRING);
"""
COUNT = "MATCH (:Person {key: $key})-[:WORKED_AT* SHORTEST 1..%d]-(other:Person) RETURN count(*)"

Variables = dict[str, str]


def copy(database: ladybug.Database, tables: str) -> dict[str, float]:
    connection = ladybug.Connection(database)
    connection.execute(SCHEMA)
    started = time.perf_counter()
    for table, file in {"Company": "companies", "Person": "people", "WORKED_AT": "employments"}.items():
        connection.execute(f"COPY {table} FROM {json.dumps(f'{tables}/{file}.csv')} (header=true)")
    return {"Seconds": time.perf_counter() - started}


def counter(database: ladybug.Database, depth: int) -> Callable[[Variables], int]:
    connection = ladybug.Connection(database)
    statement = ladybug.PreparedStatement(connection, COUNT % (2 * depth))
    return lambda variables: connection.execute(statement, variables).get_next()[0]


def passes(inputs: list[Variables], seconds: float) -> Iterator[Variables]:
    end = time.perf_counter() + seconds
    yield from inputs
    while time.perf_counter() < end:
        yield from inputs


def measure(clients: list[Callable[[Variables], int]], inputs: Iterator[Variables]) -> dict[str, Any]:
    latencies: list[int] = []
    turn = Lock()

    def work(ask: Callable[[Variables], int]) -> None:
        while True:
            with turn:
                variables = next(inputs, None)
            if variables is None:
                return
            asked = time.perf_counter_ns()
            ask(variables)
            latencies.append(time.perf_counter_ns() - asked)

    started = time.perf_counter_ns()
    with ThreadPoolExecutor(len(clients)) as threads:
        list(threads.map(work, clients))
    return {"Latencies": latencies, "Elapsed": time.perf_counter_ns() - started}


def count(database: ladybug.Database, depth: int, inputs: list[Variables], seconds: float, crowd: int) -> dict[str, Any]:
    clients = [counter(database, depth) for _ in range(crowd)]
    return {
        "Counts": [clients[0](variables) for variables in inputs],
        "Alone": measure(clients[:1], passes(inputs, seconds)),
        "Crowded": measure(clients, passes(inputs, seconds)),
    }


if __name__ == "__main__":
    with ladybug.Database(sys.argv[1]) as opened:
        print(json.dumps(copy(opened, sys.argv[3]) if sys.argv[2] == "copy" else count(opened, **json.load(sys.stdin))))
