"""GitHub's published schemas, its published formula for what a query costs, and a guess at its time."""

import sys
from functools import cache
from pathlib import Path

import graphql

_FOLDER = Path(sys.prefix) / "share/package"
GITHUB_COM, ENTERPRISE_SERVER = _FOLDER / "schema.graphql", _FOLDER / "schema/schema.docs-enterprise.graphql"
MOST_NODES = 500_000
LONGEST_QUERY = 10  # seconds
# Users report 5 s for 50 pull requests, and a timeout for 30 that have 100 commits each.
_SECONDS_A_PULL, _SECONDS_AN_ITEM = 0.1, 0.003


@cache
def schema(file):
    return graphql.build_schema(file.read_text("utf-8"), assume_valid=True, no_location=True)


@cache
def checked(file, text):
    """The query, and what the schema has against it."""
    document = graphql.parse(text)
    return document, graphql.validate(schema(file), document)


def seconds_for(data):
    """How long GitHub might take to give this."""
    if isinstance(data, list):
        return sum(_SECONDS_AN_ITEM + seconds_for(each) for each in data)
    if isinstance(data, dict):
        return _SECONDS_A_PULL * ("commits" in data) + sum(map(seconds_for, data.values()))
    return 0


def cost(document, variables):
    """Its points, the nodes that it may return, and its largest page."""
    requests = nodes = largest = 0

    def walk(selections, parents):
        nonlocal requests, nodes, largest
        for each in selections.selections if selections else ():
            values = {
                argument.name.value: graphql.value_from_ast_untyped(argument.value, variables)
                for argument in getattr(each, "arguments", None) or ()
            }
            size = values.get("first") or values.get("last")
            if size:
                requests, nodes, largest = requests + parents, nodes + parents * size, max(largest, size)
            walk(getattr(each, "selection_set", None), parents * (size or len(values.get("ids", "1"))))

    for definition in document.definitions:
        walk(definition.selection_set, 1)
    return max(1, int(requests / 100 + 0.5)), nodes, largest
