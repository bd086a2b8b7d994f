"""GitHub's published schema, and its published formula for what a query costs."""

import sys
from functools import cache
from pathlib import Path

import graphql

SCHEMA_FILE = Path(sys.prefix) / "share/package/schema.graphql"
MOST_NODES = 500_000
_ONLY_ON_ENTERPRISE_SERVER = "extend type User { suspendedAt: DateTime }"


@cache
def schema():
    text = SCHEMA_FILE.read_text("utf-8") + _ONLY_ON_ENTERPRISE_SERVER
    return graphql.build_schema(text, assume_valid=True, no_location=True)


@cache
def checked(text):
    """The query, and what the schema has against it."""
    document = graphql.parse(text)
    return document, graphql.validate(schema(), document)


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
