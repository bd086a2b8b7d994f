"""What people tell the bot: contacts, steps back and absences. And how much it is used."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "assignments",
        _key("id"),
        _column("role", sa.Text()),
        sa.Column("user_id", sa.Text()),
        sa.Column("identity_id", NUMBER),
        _column("name", sa.Text()),
        sa.Column("repository_id", NUMBER),
        _column("repo", sa.Text()),
        _column("paths", sa.JSON()),
        _column("topic", sa.Text()),
        sa.Column("by_user_id", sa.Text()),
        _column("by_name", sa.Text()),
    )
    op.create_table(
        "absences",
        _key("user_id", sa.Text()),
        _key("source", sa.Text()),
        _column("until"),
        _column("is_over", sa.Boolean()),
    )
    op.add_column("members", sa.Column("utc_offset", NUMBER))
    op.create_table("usage_counts", _key("day"), _key("event", sa.Text()), _column("count"))
    op.create_table("usage_marks", _key("mark", sa.Text()), _column("event", sa.Text()), _column("day"))
    op.create_table("reported_questions", _key("mark", sa.Text()), _column("day"), _column("text", sa.Text()))


def _key(name: str, kind: Any = NUMBER) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _column(name: str, kind: Any = NUMBER) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)
