"""Keeps a SQLite copy of an Interlock graph: from an export, and then from the feed of changes."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tables import Change, Copy

CHANGES = """query ($first: Int!, $after: String!) { changes(first: $first, after: $after) {
  nodes { kind type key about hash fields { field before after } } pageInfo { endCursor hasNextPage } } }"""
BODIES = "query ($ids: [ID!]!) { nodes(ids: $ids) { key ... on Story { body } } }"
# Without this scope the feed leaves out addresses and phone numbers, and the export's would go stale.
NEEDS_CONTACT = '{ people(filter: {email: "nobody@example.com"}) { totalCount } }'

PAGE = 500
BODIES_AT_ONCE = 10
PASSING = {"UNAVAILABLE", "TIMEOUT", "RATE_LIMITED"}


class Refusal(Exception):
    def __init__(self, error: dict[str, Any]) -> None:
        self.code: str = error["extensions"]["code"]
        super().__init__(f"{self.code}: {error['message']}")


class Server:
    def __init__(self, url: str, key: str | None, pause: float) -> None:
        self.url, self.pause = url, pause
        self.headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})

    def ask(self, query: str, **variables: object) -> Any:
        """Waits out a server that is away or busy."""
        request = Request(self.url, json.dumps({"query": query, "variables": variables}).encode(), self.headers)
        while True:
            try:
                answer = self._send(request)
                if "errors" not in answer:
                    return answer["data"]
                raise Refusal(answer["errors"][0])
            except (OSError, HTTPException, json.JSONDecodeError, Refusal) as problem:
                if isinstance(problem, Refusal) and problem.code not in PASSING:
                    raise
                print(f"trying again: {problem}", file=sys.stderr)
                time.sleep(self.pause)

    @staticmethod
    def _send(request: Request) -> Any:
        try:
            with urlopen(request, timeout=60) as response:
                return json.load(response)
        except HTTPError as refused:
            if refused.code in (404, 405):
                sys.exit("the URL is not that of the API, which ends in /graphql")
            return json.load(refused)

    def changes(self, after: str, first: int = PAGE) -> tuple[list[Change], str, bool]:
        """Gives a page, the cursor behind it, and whether there is more."""
        try:
            page = self.ask(CHANGES, first=first, after=after)["changes"]
        except Refusal as refusal:
            if refusal.code == "LIMIT_EXCEEDED" and first > 1:  # long descriptions can overfill a page
                return self.changes(after, first // 2)
            raise
        return page["nodes"], page["pageInfo"]["endCursor"], page["pageInfo"]["hasNextPage"]

    def bodies(self, changes: list[Change]) -> dict[str, str | None]:
        """The feed only names a body. This one may be newer than its change, which the later changes will bear out."""
        ids = list({c["about"][0] for c in changes if c["type"] == "Story" and any(f["field"] == "body" for f in c["fields"])})
        batches = (self.ask(BODIES, ids=ids[i : i + BODIES_AT_ONCE])["nodes"] for i in range(0, len(ids), BODIES_AT_ONCE))
        return {story["key"]: story["body"] for batch in batches for story in batch if story}


def reload(copy: Copy, export: list[str], scratch: Path) -> None:
    scratch.mkdir(exist_ok=True)
    try:
        folder = Path(tempfile.mkdtemp(dir=scratch), "export")
        subprocess.run([*export, str(folder)], check=True, stdout=subprocess.DEVNULL)
        copy.load(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    print("loaded an export", flush=True)


def lists_too_little(change: Change) -> bool:
    """A list of products that has grown very large is only named."""
    named = (field["field"] for field in change["fields"] if field["before"] == field["after"])
    return change["kind"] == "RELOADED" or not {"products", "formerProducts"}.isdisjoint(named)


def catch_up(copy: Copy, server: Server) -> bool:
    """Applies every change so far. It returns False if only a new export will do."""
    more = True
    while more:
        if (cursor := copy.cursor()) is None:
            return False
        try:
            changes, end, more = server.changes(cursor)
        except Refusal as refusal:
            if refusal.code == "CURSOR_EXPIRED":
                return False
            raise
        if any(map(lists_too_little, changes)):
            return False
        if end != cursor:
            copy.apply(changes, server.bodies(changes), end)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="An API key goes in INTERLOCK_KEY.")
    parser.add_argument("--once", action="store_true", help="end as soon as the copy is current")
    parser.add_argument("--pause", type=float, default=1, help="seconds between two looks at the feed")
    parser.add_argument("url", help="such as http://127.0.0.1:8080/graphql")
    parser.add_argument("file", type=Path)
    parser.add_argument("export", nargs="+", help="after --, a command that writes a CSV export to the folder that is added to it")
    args = parser.parse_args()

    os.umask(0o077)  # the copy holds contact details
    scratch = Path(f"{args.file}.export")
    shutil.rmtree(scratch, ignore_errors=True)  # left by a kill
    server, copy = Server(args.url, os.environ.get("INTERLOCK_KEY"), args.pause), Copy(args.file)
    server.ask(NEEDS_CONTACT)
    while True:
        if not (current := catch_up(copy, server)):
            reload(copy, args.export, scratch)
            server.changes(copy.cursor() or "", first=0)  # refuses another store's export, which would be loaded for ever
        copy.scrub()
        if current and args.once:
            return
        time.sleep(args.pause)


if __name__ == "__main__":
    try:
        main()
    except (Refusal, subprocess.CalledProcessError) as failure:
        sys.exit(str(failure))
