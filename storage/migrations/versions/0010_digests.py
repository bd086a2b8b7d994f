"""What digests are made from, and a team's subscription."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table("headlines", _key("commit_id"), _column("text", sa.Text()), sa.Column("kind", NUMBER))
    op.create_table(
        "timeline", _key("history_id"), _key("month", sa.Text()), _column("records", sa.LargeBinary())
    )
    op.create_table(
        "releases",
        _key("history_id"),
        _key("name", sa.Text()),
        _column("at"),
        _column("commit_id"),
        _column("size", sa.Float()),
        _column("is_tag", sa.Boolean()),
    )
    op.create_table(
        "release_notes",
        _key("history_id"),
        _key("key"),
        _column("origin", sa.Text()),
        _column("release", sa.Text()),
        sa.Column("kind", NUMBER),
        _column("text", sa.Text()),
        _column("citations", sa.Text()),
    )
    op.create_index("release_notes_by_release", "release_notes", ["history_id", "release"])
    op.add_column("tags", sa.Column("at", NUMBER))
    op.add_column("subscriptions", sa.Column("team", sa.Text(), nullable=False, server_default=""))
    op.execute("DELETE FROM derivations")
    # A thinking model's empty answer was kept as if it were a bad one, and so never asked for again.
    op.execute("DELETE FROM summaries WHERE text IS NULL")


def _key(name: str, kind: Any = NUMBER) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _column(name: str, kind: Any = NUMBER) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)
