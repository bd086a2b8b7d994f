"""Reads a table of members and their logins, as a spreadsheet or a directory exports it."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from domain.encodings import best_reading
from domain.errors import UserError

MOST_BYTES = 20 << 20
_MEMBER = re.compile(r"[^\s@]+@[^\s@]+|[UW](?=[A-Z0-9]*\d)[A-Z0-9]+")
_LONGEST_HEADING = 200  # characters
_DELIMITERS = "\t;,|"
# For each column, the headings that may name it, the plainest first. In Slack's export `username` is Slack's.
_MEMBER_HEADINGS = (
    r"slack.*(?:mail|id|address)",
    r"^(?:e.?)?mail(?:.?address)?$",
    r"^(?!.*git).*(?:mail|address)",
    r"slack|member|user.?id",
)
_LOGIN_HEADINGS = (
    r"(?:github|gitea|forge).*(?:login|user|handle|account)(?!.*(?:mail|\bid\b|_id))",
    r"(?:github|gitea|forge)(?!.*(?:mail|name|\bid\b|_id))",
    r"login",
    r"^(?!.*slack).*(?:user.?name|handle|account)",
    r"(?:github|gitea|forge).*name",
)


class Row(NamedTuple):
    number: int  # of its line
    member: str  # an address or an id
    login: str


def read_table(data: bytes) -> list[Row]:
    """With two columns, their order is free and a heading is optional. With more, headings name the two."""
    rows = _rows_in(data)
    # A title may stand above the heading.
    untitled = list(dropwhile(lambda row: _is_title(row[1]), rows))
    has_heading = bool(untitled) and _is_heading(untitled[0][1])
    heading, body = (untitled[0][1], untitled[1:]) if has_heading else ([], rows)
    if not body:
        raise UserError("it has no rows")
    member, login = _columns(heading, [cells for _, cells in body])
    return [Row(number, _cell(cells, member), _cell(cells, login)) for number, cells in body]


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _rows_in(data: bytes) -> list[tuple[int, list[str]]]:
    """Returns the rows that are not empty, each with its line's number."""
    if len(data) > MOST_BYTES:
        raise UserError(f"it has over {MOST_BYTES >> 20} MB")
    if (reading := best_reading(data)) is None or data.startswith(b"PK\x03\x04"):
        raise UserError("it is not text. Save it as CSV")
    # Excel may name its delimiter in a first line.
    text = re.sub(r'\A"?sep=.?"?', "", str(reading).lstrip("\ufeff"))
    lines = (line for line in text.splitlines() if not line.lstrip().startswith("#"))
    first = next((line for line in lines if set(_DELIMITERS) & set(line)), "")
    delimiter = max(_DELIMITERS, key=first.count) if first else " "
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [
            (reader.line_num, [cell.strip(" \t\xa0\u200b\ufeff\x1a\0") for cell in cells]) for cells in reader
        ]
    except csv.Error as error:
        raise UserError(f"line {reader.line_num} is no row of a table ({error})") from None
    return [(number, cells) for number, cells in rows if any(cells) and not cells[0].startswith(("#", "```"))]


def _is_title(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) == 1 and not any(map(_MEMBER.fullmatch, cells))


def _is_heading(cells: Sequence[str]) -> bool:
    """A cell that looks like a domain is a mistyped address, and its row is reported like any bad one."""
    names = [cell for cell in cells if not re.search(r"\w\.\w", cell)]
    return not any(map(_MEMBER.fullmatch, cells)) and any(
        _columns_headed(names, patterns) for patterns in (_MEMBER_HEADINGS, _LOGIN_HEADINGS)
    )


def _columns(heading: Sequence[str], body: Sequence[Sequence[str]]) -> tuple[int, int]:
    """Returns the positions of the member's column and of the login's."""
    used = sorted({at for cells in body for at, cell in enumerate(cells) if cell})
    if len(used) <= 2 and sum(map(bool, heading)) <= 2:
        # Where only one column is filled, the empty one after it stands for the other.
        first, second = [*used, used[0] + 1][:2]
        counts = [sum(bool(_MEMBER.fullmatch(_cell(cells, at))) for cells in body) for at in (first, second)]
        return (first, second) if counts[0] >= counts[1] else (second, first)
    members, logins = _columns_headed(heading, _MEMBER_HEADINGS), _columns_headed(heading, _LOGIN_HEADINGS)
    # Slack's id and Slack's address both name the member, so either will do.
    members = members[:1] if all("slack" in heading[at].lower() for at in members) else members
    if len(members) != 1 or len(logins) != 1 or members == logins:
        raise UserError(
            "it has more than two columns, so its first row must call one `email` and one `login`"
        )
    return members[0], logins[0]


def _columns_headed(heading: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """Returns the positions of the headings that fit the first pattern that any fits."""
    names = [name[:_LONGEST_HEADING] for name in heading]
    fitting = ([at for at, name in enumerate(names) if re.search(each, name, re.I)] for each in patterns)
    return next(filter(None, fitting), [])
