"""Restrictions that follow a history, and repositories that close when their forge is silent."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "restricted_commits",
        sa.Column("repository_id", NUMBER),
        sa.Column("sha", sa.Text()),
        sa.PrimaryKeyConstraint("repository_id", "sha"),
    )
    # Until the next refresh, the organization's members stand for an internal repository's readers.
    op.execute(
        """UPDATE forge_repos SET has_all_members = (visibility = 'internal'), readers_at = COALESCE(
            (SELECT succeeded_at FROM organizations WHERE id = forge_repos.organization_id), 0
        ) WHERE visibility != 'private'"""
    )
