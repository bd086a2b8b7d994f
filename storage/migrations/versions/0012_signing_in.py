"""Members who are signing in to a forge, the teams that read a repository, and the sizes of queries."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "sign_ins",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("device_code", sa.Text(), nullable=False),
        sa.Column("pause", NUMBER, nullable=False),
        sa.Column("poll_at", NUMBER, nullable=False),
        sa.Column("expires_at", NUMBER, nullable=False),
        sa.Column("response_url", sa.Text()),
    )
    op.add_column("organizations", sa.Column("page_sizes", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("forge_repos", sa.Column("reader_teams", sa.JSON(), nullable=False, server_default="[]"))
