"""Adds a story with gql, and prints whom it mentions. Usage: link_story.py URL KEY TEXT"""

import sys
import time

from gql import Client, gql
from gql.transport.requests import RequestsHTTPTransport

ADD = "mutation ($story: StoryInput!) { upsertStories(inputs: [$story]) { key } }"
PENDING = "{ status { pendingJobs } }"
MENTIONS = "query ($key: String!) { story(key: $key) { mentions { nodes { id } } } }"


def execute(session, query, **variables):
    request = gql(query)
    request.variable_values = variables
    return session.execute(request)


def main(url, key, text):
    # For an API key, add headers={"Authorization": "Bearer ..."}.
    transport = RequestsHTTPTransport(url)
    with Client(transport=transport, fetch_schema_from_transport=True) as session:
        execute(session, ADD, story={"key": key, "body": text})
        while execute(session, PENDING)["status"]["pendingJobs"]:
            time.sleep(0.05)
        for entity in execute(session, MENTIONS, key=key)["story"]["mentions"]["nodes"]:
            print(entity["id"])


if __name__ == "__main__":
    main(*sys.argv[1:])
