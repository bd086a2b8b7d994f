"""Changes the strings in JSON-like data."""

from collections.abc import Callable
from typing import Any


def map_strings(change: Callable[[str], str], node: Any) -> Any:
    if isinstance(node, dict):
        return {key: map_strings(change, value) for key, value in node.items()}
    if isinstance(node, list):
        return [map_strings(change, each) for each in node]
    return change(node) if isinstance(node, str) else node
