"""Lexicons, which say which segments of the search index have a term. The next ingest fills them."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "lexicons",
        sa.Column("id", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("bucket_bits", NUMBER, nullable=False),
        sa.Column("members", sa.LargeBinary(), nullable=False),
    )
