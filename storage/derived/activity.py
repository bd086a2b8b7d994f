"""The table of each identity's activity, and the commits that it is made from."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from domain.git.activity import ACTIVITY, Activity, Label
from storage.git.histories import History, is_published
from storage.sql import among
from storage.tables import activity, commits


class CommitFacts(NamedTuple):
    id: int
    sha: str
    change_key: int | None
    lines: int
    kind: int
    assisted: bool
    subject: str
    languages: str
    skills: str


def commit_facts(connection: Connection, history: History) -> list[CommitFacts]:
    """Returns all of a history's commits, in the order of their ids."""
    query = select(*commits.c[CommitFacts._fields]).where(is_published(commits.c.id, history))
    return list(map(CommitFacts._make, connection.execute(query.order_by(commits.c.id))))


def activity_of(
    connection: Connection, identity_ids: Collection[int], history_ids: Collection[int]
) -> list[Activity]:
    query = select(*activity.c["history_id", "identity_id", "records", "labels"]).where(
        *_of(identity_ids, history_ids)
    )
    rows = connection.execute(query.order_by(activity.c.history_id, activity.c.identity_id))
    return list(map(activity_in, rows.mappings()))


def activity_in(row: Mapping[Any, Any]) -> Activity:
    records, labels = np.frombuffer(row["records"], ACTIVITY), [Label(*each) for each in row["labels"]]
    return Activity(row["history_id"], row["identity_id"], records, labels)


def last_active(
    connection: Connection, identity_ids: Collection[int], history_ids: Collection[int]
) -> dict[int, int]:
    """When each identity last made a commit or a review, in any of the histories."""
    query = select(activity.c.identity_id, func.max(activity.c.last_at)).where(
        *_of(identity_ids, history_ids)
    )
    return dict(connection.execute(query.group_by(activity.c.identity_id)).all()) if identity_ids else {}


def last_active_in(connection: Connection, history_id: int) -> dict[int, int]:
    query = select(activity.c.identity_id, activity.c.last_at).where(activity.c.history_id == history_id)
    return dict(connection.execute(query).all())


def row_of(own: Activity, last_at: int) -> dict[str, Any]:
    labels = [list(label) for label in own.labels]
    return own._asdict() | {"last_at": last_at, "labels": labels, "records": own.records.tobytes()}


def stored_rows(connection: Connection, history_id: int) -> dict[int, dict[str, Any]]:
    rows = connection.execute(select(activity).where(activity.c.history_id == history_id)).mappings()
    return {row["identity_id"]: dict(row) for row in rows}


def replace_rows(
    connection: Connection, history_id: int, changed: Mapping[int, dict[str, Any] | None]
) -> None:
    """Replaces the rows of some identities. None removes a row."""
    connection.execute(
        delete(activity).where(activity.c.history_id == history_id, among(activity.c.identity_id, changed))
    )
    if rows := [row for row in changed.values() if row]:
        connection.execute(insert(activity), rows)


def _of(identity_ids: Collection[int], history_ids: Collection[int]) -> list[ColumnElement[bool]]:
    # Adding 0 makes the planner go by the few identities.
    return [among(activity.c.identity_id, identity_ids), among(activity.c.history_id + 0, history_ids)]
