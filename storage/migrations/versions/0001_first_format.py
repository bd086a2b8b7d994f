"""The first format."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create_tables()
    for index in ("commit_search", "page_search"):
        if op.get_bind().dialect.name == "sqlite":
            op.execute(
                f"CREATE VIRTUAL TABLE {index} USING fts5(terms, tokenize=ascii, detail=none, columnsize=0)"
            )
        else:
            op.execute(f"CREATE TABLE {index} (id bigint PRIMARY KEY, terms tsvector NOT NULL)")
            op.execute(f"CREATE INDEX {index}_terms ON {index} USING gin (terms)")
    op.execute(sa.text("INSERT INTO hash_key VALUES (:salt)").bindparams(salt=secrets.token_hex(16)))


def _create_tables() -> None:
    op.create_table(
        "allowed_channels",
        sa.Column("channel_id", sa.Text(), autoincrement=False),
        sa.PrimaryKeyConstraint("channel_id"),
    )
    op.create_table(
        "audit",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("at", NUMBER, nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "cards",
        sa.Column("page_id", NUMBER, autoincrement=False),
        sa.Column("repo_key", sa.Text(), autoincrement=False),
        sa.Column("repo", sa.Text(), nullable=False),
        sa.Column("first", sa.Text(), nullable=False),
        sa.Column("last", sa.Text(), nullable=False),
        sa.Column("commits", NUMBER, nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("page_id", "repo_key"),
    )
    op.create_table(
        "changes",
        sa.Column("path_id", NUMBER, autoincrement=False),
        sa.Column("commit_id", NUMBER, autoincrement=False),
        sa.Column("lines", NUMBER, nullable=False),
        sa.Column("created", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("path_id", "commit_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("changes_by_commit", "changes", ["commit_id"], unique=False)
    op.create_table(
        "co_authors",
        sa.Column("commit_id", NUMBER, autoincrement=False),
        sa.Column("identity_id", NUMBER, autoincrement=False),
        sa.PrimaryKeyConstraint("commit_id", "identity_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("co_authors_by_identity", "co_authors", ["identity_id"], unique=False)
    op.create_table(
        "commits",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("history_id", NUMBER, nullable=False),
        sa.Column("author_id", NUMBER, nullable=False),
        sa.Column("at", NUMBER, nullable=False),
        sa.Column("substance", sa.Float(), nullable=False),
        sa.Column("files", NUMBER, nullable=False),
        sa.Column("lines", NUMBER, nullable=False),
        sa.Column("kind", NUMBER, nullable=False),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("sha", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("area", sa.Text(), nullable=False),
        sa.Column("languages", sa.Text(), nullable=False),
        sa.Column("skills", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("commits_by_author", "commits", ["history_id", "author_id", "at", "id"], unique=False)
    op.create_index("commits_by_time", "commits", ["history_id", "at", "author_id", "id"], unique=False)
    op.create_table(
        "corrections",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("identities", sa.JSON(), nullable=False),
        sa.Column("others", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), autoincrement=False),
        sa.Column("value", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "deliveries",
        sa.Column("channel_id", sa.Text(), autoincrement=False),
        sa.Column("month", sa.Text(), autoincrement=False),
        sa.Column("posted", NUMBER, nullable=False),
        sa.Column("in_doubt", sa.Boolean(), nullable=False),
        sa.Column("thread_ts", sa.Text(), nullable=True),
        sa.Column("attempts", NUMBER, nullable=False),
        sa.Column("send_after", NUMBER, nullable=False),
        sa.Column("sent_at", NUMBER, nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("begun_at", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("channel_id", "month"),
    )
    op.create_table(
        "doubts",
        sa.Column("first", NUMBER, autoincrement=False),
        sa.Column("second", NUMBER, autoincrement=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("first", "second"),
    )
    op.create_table(
        "forgotten_marks",
        sa.Column("mark", sa.Text(), autoincrement=False),
        sa.Column("person_id", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("mark"),
    )
    op.create_table(
        "hash_key", sa.Column("salt", sa.Text(), autoincrement=False), sa.PrimaryKeyConstraint("salt")
    )
    op.create_table(
        "histories",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("source_id", NUMBER, nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("repo", sa.Text(), nullable=False),
        sa.Column("web_url", sa.Text(), nullable=True),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("head", sa.Text(), nullable=False),
        sa.Column("end_id", NUMBER, nullable=False),
        sa.Column("first_at", NUMBER, nullable=False),
        sa.Column("last_at", NUMBER, nullable=False),
        sa.Column("merges", NUMBER, nullable=False),
        sa.Column("shallow", sa.Boolean(), nullable=False),
        sa.Column("commits_without_lines", NUMBER, nullable=False),
        sa.Column("rules_digest", sa.Text(), nullable=False),
        sa.Column("tags_digest", sa.Text(), nullable=False),
        sa.Column("mailmap_digest", sa.Text(), nullable=False),
        sa.Column("codeowners", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "identities",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("from_page", sa.Boolean(), nullable=False),
        sa.Column("forgotten", sa.Boolean(), nullable=False),
        sa.Column("person_id", NUMBER, nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("fingerprint"),
    )
    op.create_table(
        "job_watchers",
        sa.Column("job_id", NUMBER, autoincrement=False),
        sa.Column("user_id", sa.Text(), autoincrement=False),
        sa.Column("response_url", sa.Text(), nullable=True),
        sa.Column("asked_at", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("job_id", "user_id"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("payload", sa.JSON(), nullable=False),
        sa.Column("pending_key", sa.Text(), nullable=True),
        sa.Column("attempts", NUMBER, nullable=False),
        sa.Column("run_after", NUMBER, nullable=False),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.Column("ended_at", NUMBER, nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("pending_key"),
    )
    op.create_table(
        "leases",
        sa.Column("name", sa.Text(), autoincrement=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("until", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "links",
        sa.Column("user_id", sa.Text(), autoincrement=False),
        sa.Column("identity_id", NUMBER, autoincrement=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "identity_id"),
    )
    op.create_table(
        "members",
        sa.Column("user_id", sa.Text(), autoincrement=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("deactivated", sa.Boolean(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("checked_at", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "notices",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("message", sa.JSON(), nullable=False),
        sa.Column("response_url", sa.Text(), nullable=True),
        sa.Column("attempts", NUMBER, nullable=False),
        sa.Column("send_after", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "opt_outs",
        sa.Column("user_id", sa.Text(), autoincrement=False),
        sa.Column("identity_id", NUMBER, autoincrement=False),
        sa.PrimaryKeyConstraint("user_id", "identity_id"),
    )
    op.create_table(
        "page_months",
        sa.Column("page_id", NUMBER, autoincrement=False),
        sa.Column("month", sa.Text(), autoincrement=False),
        sa.Column("repo_key", sa.Text(), nullable=False),
        sa.Column("commits", NUMBER, nullable=False),
        sa.Column("features", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("page_id", "month"),
    )
    op.create_index(op.f("ix_page_months_repo_key"), "page_months", ["repo_key"], unique=False)
    op.create_table(
        "page_texts",
        sa.Column("page_id", NUMBER, autoincrement=False),
        sa.Column("parsed", sa.Text(), nullable=False),
        sa.Column("raw", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("page_id"),
    )
    op.create_table(
        "pages",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("source_id", NUMBER, nullable=False),
        sa.Column("identity_id", NUMBER, nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("read_at", NUMBER, nullable=False),
        sa.Column("parser_version", NUMBER, nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
        sa.Column("file_digest", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_pages_source_id"), "pages", ["source_id"], unique=False)
    op.create_table(
        "paths",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("path", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("basename", sa.Text(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("authored", sa.Boolean(), nullable=False),
        sa.Column("moved_to", NUMBER, nullable=True),
        sa.Column("ended_at", NUMBER, nullable=True),
        sa.Column("submodule", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_paths_basename"), "paths", ["basename"], unique=False)
    op.create_index(op.f("ix_paths_path"), "paths", ["path"], unique=False)
    op.create_table(
        "people",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "seen_events",
        sa.Column("event_id", sa.Text(), autoincrement=False),
        sa.Column("at", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint("event_id"),
    )
    op.create_table(
        "sightings",
        sa.Column("history_id", NUMBER, autoincrement=False),
        sa.Column("identity_id", NUMBER, autoincrement=False),
        sa.Column("first_at", NUMBER, nullable=False),
        sa.Column("last_at", NUMBER, nullable=False),
        sa.Column("commits", NUMBER, nullable=False),
        sa.Column("mapped_name", sa.Text(), nullable=True),
        sa.Column("mapped_email", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("history_id", "identity_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("sightings_by_identity", "sightings", ["identity_id"], unique=False)
    op.create_table(
        "sources",
        sa.Column("id", NUMBER, autoincrement=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("repo", sa.Text(), nullable=True),
        sa.Column("confined", sa.Boolean(), nullable=False),
        sa.Column("checked_at", NUMBER, nullable=True),
        sa.Column("succeeded_at", NUMBER, nullable=True),
        sa.Column("failures", NUMBER, nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("alerted", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("location"),
    )
    op.create_table(
        "subscriptions",
        sa.Column("channel_id", sa.Text(), autoincrement=False),
        sa.Column("subscriber", sa.Text(), nullable=False),
        sa.Column("scopes", sa.JSON(), nullable=False),
        sa.Column("excluded", sa.JSON(), nullable=False),
        sa.Column("day", NUMBER, nullable=False),
        sa.Column("hour", NUMBER, nullable=False),
        sa.Column("timezone", sa.Text(), nullable=False),
        sa.Column("next_month", sa.Text(), nullable=False),
        sa.Column("paused", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("channel_id"),
    )
    op.create_table(
        "tags",
        sa.Column("history_id", NUMBER, autoincrement=False),
        sa.Column("name", sa.Text(), autoincrement=False),
        sa.Column("reach", sa.JSON(), nullable=False),
        sa.Column("on_branch", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("history_id", "name"),
    )
