"""Areas, and each identity's activity. Both are worked out when the store is first opened."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "areas",
        _key("history_id"),
        _key("position"),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("paths", sa.JSON(), nullable=False),
        sa.Column("parent", NUMBER),
        sa.Column("records", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "activity",
        _key("history_id"),
        _key("identity_id"),
        sa.Column("last_at", NUMBER, nullable=False),
        sa.Column("labels", sa.JSON(), nullable=False),
        sa.Column("records", sa.LargeBinary(), nullable=False),
    )
    op.create_index("activity_by_identity", "activity", ["identity_id", "history_id", "last_at"])
    op.execute("DELETE FROM derivations")


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, NUMBER, primary_key=True, autoincrement=False)
