"""Rewrites the free text that stands outside commits, pull requests and pages."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Column, Connection, and_, delete, select, update

from domain.nested import map_strings
from storage import tables

Change = Callable[[str], str]

_TEXTS: tuple[Column[Any], ...] = (
    tables.audit.c.action,
    tables.assignments.c.by_name,
    tables.assignments.c.topic,
    tables.audit.c.actor,
    tables.doubts.c.reason,
    tables.histories.c.branch,
    tables.histories.c.codeowners,
    tables.identities.c.reason,
    tables.jobs.c.error,
    tables.jobs.c.progress,
    tables.notices.c.message,
    tables.organizations.c.error,
    tables.pulls.c.asked_teams,
    tables.pulls.c.base,
    tables.reported_questions.c.text,
    tables.sources.c.error,
    tables.teams.c.title,
    tables.unanswered.c.event,
    tables.unanswered.c.message,
)
_NAMES = (tables.identities.c.name, tables.people.c.name, tables.sightings.c.mapped_name)
# These are keys, so their rows go. The next refresh brings a team back under a name that may be kept.
_KEYS = (tables.releases.c.name, tables.tags.c.name, tables.teams.c.slug)


def rewrite_records(connection: Connection, change_text: Change, change_name: Change) -> None:
    for column in _TEXTS:
        rewrite_column(connection, column, change_text)
    for column in _NAMES:
        rewrite_column(connection, column, change_name)
    for column in _KEYS:
        for name in connection.scalars(select(column).distinct()).all():
            if change_text(name) != name:
                connection.execute(delete(column.table).where(column == name))


def rewrite_column(connection: Connection, column: Column[Any], change: Change) -> bool:
    """Returns whether anything changed."""
    keys = list(column.table.primary_key)
    rows = connection.execute(select(column, *keys))
    changed = [(new, ids) for held, *ids in rows if (new := map_strings(change, held)) != held]
    for new, ids in changed:
        is_row = and_(*(key == id_ for key, id_ in zip(keys, ids, strict=True)))
        connection.execute(update(column.table).where(is_row).values({column: new}))
    return bool(changed)
