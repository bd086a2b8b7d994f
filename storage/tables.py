"""The tables. Moments are seconds since 1970, and months are `YYYY-MM`.

Ids come from `counters` and are never used twice. The two full-text indexes differ by database, and are
described in `search/documents.py`.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

# SQLite clusters a table by its key only when that is spelled INTEGER, which has 64 bits there.
Number = BigInteger().with_variant(Integer, "sqlite")


def _key(name: str, kind: Any = Number) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _column(name: str, kind: Any = Number, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


counters = Table("counters", metadata, _key("name", Text), _column("value"))

# One row: the key of the hashes that stand for identities.
hash_key = Table("hash_key", metadata, _key("salt", Text))

sources = Table(
    "sources",
    metadata,
    _key("id"),
    _column("kind", Text),
    _column("location", Text, unique=True),
    Column("repo", Text),
    _column("confined", Boolean, default=False),  # added from Slack, so held to SOURCE_ROOTS
    Column("checked_at", Number),
    Column("succeeded_at", Number),
    _column("failures", default=0),
    Column("error", Text),
    _column("alerted", Boolean, default=False),
)

# A repository that a live history or page speaks of. The host is empty until a source gives one.
repositories = Table("repositories", metadata, _key("id"), _column("host", Text), _column("full_path", Text))

# One reading of a git repository. Only a live one counts, and only its commits below `end_id`.
histories = Table(
    "histories",
    metadata,
    _key("id"),
    _column("source_id"),
    _column("location", Text),
    _column("repo", Text),  # `owner/name` as the source spells it, which identities' fingerprints hold
    _column("host", Text),
    _column("full_path", Text),
    Column("repository_id", Number),  # null until it is first published
    Column("web_url", Text),
    _column("live", Boolean),
    _column("head", Text),
    _column("end_id"),
    _column("first_at"),
    _column("last_at"),
    _column("merges"),
    _column("shallow", Boolean),
    _column("rules_digest", Text),
    _column("tags_digest", Text),
    _column("mailmap_digest", Text),
    _column("codeowners", Text),
    _column("branch", Text),  # empty for a detached HEAD
    _column("files_digest", Text),  # of the head and rules that its files were indexed at, or empty
)

commits = Table(
    "commits",
    metadata,
    _key("id"),
    _column("history_id"),
    _column("author_id"),
    _column("at"),
    _column("substance", Float),  # the commit's expertise weight
    _column("files"),  # authored files that it edits
    _column("lines"),
    _column("kind"),
    _column("assisted", Boolean),
    _column("sha", Text),
    _column("subject", Text),
    _column("area", Text),
    _column("languages", Text),  # comma-separated, as are the skills
    _column("skills", Text),
    Column("change_key", Number),  # the same for copies of one change; null until the history is read again
    Index("commits_by_author", "history_id", "author_id", "at", "id"),
    Index("commits_by_time", "history_id", "at", "author_id", "id"),
)

co_authors = Table(
    "co_authors",
    metadata,
    _key("commit_id"),
    _key("identity_id"),
    Index("co_authors_by_identity", "identity_id"),
    sqlite_with_rowid=False,
)

# The start of a commit message's body.
explanations = Table("explanations", metadata, _key("commit_id"), _column("text", Text))

# What a message's body says and its subject does not: a better title, or that it breaks or secures something.
headlines = Table("headlines", metadata, _key("commit_id"), _column("text", Text), Column("kind", Number))

# The commit undoes an earlier one. Undoing a revert brings back what that undid.
reverts = Table("reverts", metadata, _key("commit_id"), _key("reverted_id"), sqlite_with_rowid=False)

# A name that a file has had. A name used again after a move gets a new row.
paths = Table(
    "paths",
    metadata,
    _key("id"),
    # Byte order on both databases, so that a folder's files are one range.
    _column("path", Text().with_variant(Text(collation="C"), "postgresql"), index=True),
    _column("basename", Text, index=True),  # case-folded
    _column("present", Boolean),
    _column("authored", Boolean),
    Column("moved_to", Number),
    Column("ended_at", Number),
    Column("submodule", Text),  # its URL, empty when unknown; null for a file
    Column("edits_to_adopt", Number),  # in a vendor folder: how many more edits make it the project's own
)

changes = Table(
    "changes",
    metadata,
    _key("path_id"),
    _key("commit_id"),
    _column("lines"),  # 0 when it is no edit, such as a plain move
    _column("created", Boolean),
    Index("changes_by_commit", "commit_id"),
    sqlite_with_rowid=False,
)

# The search terms of a commit's body, between spaces. A commit without a row is not searched for.
commit_words = Table("commit_words", metadata, _key("commit_id"), _column("terms", Text))

# How a commit reached the branch, if not by its author's own push.
merges = Table(
    "merges",
    metadata,
    _key("commit_id"),
    _column("identity_id"),
    _column("sha", Text),  # of the merge, or the commit's own where somebody else committed it
    _column("title", Text),  # of the pull request, where the merge's message gives it
)

# The search index, which is described in `search/segments.py`.
segments = Table(
    "segments",
    metadata,
    _key("id"),
    _column("history_id"),
    _column("kind"),
    _column("start_id"),  # of a block of commits
    _column("bucket_bits"),
    _column("documents", LargeBinary),
    _column("vocabulary", LargeBinary),
    _column("names", LargeBinary),
    Index("segments_by_history", "history_id", "kind", "start_id", "bucket_bits", "id"),
)

# Which segments have each key. See `search/lexicons.py`.
lexicons = Table("lexicons", metadata, _key("id"), _column("bucket_bits"), _column("members", LargeBinary))

buckets = Table("buckets", metadata, _key("id"), _column("postings", LargeBinary))

# Who has worked on a file, on a folder (with a closing slash) or on the whole repository (an empty path).
work = Table("work", metadata, _key("history_id"), _key("path", Text), _column("records", LargeBinary))

# The parts of a repository, the weightiest first, and then the parts of those.
areas = Table(
    "areas",
    metadata,
    _key("history_id"),
    _key("position"),
    _column("key", Text),
    _column("name", Text),
    _column("paths", JSON),
    Column("parent", Number),
    _column("records", LargeBinary),  # as in `work`
)

# Each identity's commits in a history, as `domain.git.activity` describes them.
activity = Table(
    "activity",
    metadata,
    _key("history_id"),
    _key("identity_id"),
    _column("last_at"),  # of their own commits and reviews, or 0 if they only ever co-authored
    _column("labels", JSON),
    _column("records", LargeBinary),
    Index("activity_by_identity", "identity_id", "history_id", "last_at"),
)

# A history's commits of one month, as `domain.git.timeline` describes them.
timeline = Table(
    "timeline", metadata, _key("history_id"), _key("month", Text), _column("records", LargeBinary)
)

# Tags with a version, and commits that set one.
releases = Table(
    "releases",
    metadata,
    _key("history_id"),
    _key("name", Text),
    _column("at"),
    _column("commit_id"),
    _column("size", Float),
    _column("is_tag", Boolean),
)

# An entry of a changelog, a news fragment or a tag's message.
release_notes = Table(
    "release_notes",
    metadata,
    _key("history_id"),
    _key("key"),
    _column("origin", Text),  # the git object that it was read from
    _column("release", Text),
    Column("kind", Number),
    _column("text", Text),
    _column("citations", Text),  # the terms that its commits are found by, between spaces
    Index("release_notes_by_release", "history_id", "release"),
)

# How far the tables that are worked out from a history are up to date.
derivations = Table(
    "derivations",
    metadata,
    _key("history_id"),
    _column("basis", Text),  # what they were worked out from, or empty if that has changed since
    _column("valid_until"),  # the first commit whose words must be indexed again
    _column("serial"),  # rises with every change to the row
)

tags = Table(
    "tags",
    metadata,
    _key("history_id"),
    _key("name", Text),
    _column("reach", JSON),  # the positions of the commits it holds: start, end, start, end…
    _column("on_branch", Boolean),  # whether the default branch holds the tag itself
    Column("at", Number),  # null until the history is read again
)

pages = Table(
    "pages",
    metadata,
    _key("id"),
    _column("source_id", index=True),
    _column("identity_id"),
    _column("live", Boolean),
    _column("parser_version"),
    _column("file", Text),
    _column("file_digest", Text),
    _column("digest", Text),  # of `parsed`, so the same for a page saved another way
)

page_texts = Table("page_texts", metadata, _key("page_id"), _column("parsed", Text), _column("raw", Text))

# Of the live cards for one person and repository, the one with the latest activity is active.
cards = Table(
    "cards",
    metadata,
    _key("page_id"),
    _key("repo_key", Text),
    _column("repo", Text),
    _column("first", Text),
    _column("last", Text),
    _column("commits"),
    _column("active", Boolean),
    Column("repository_id", Number),  # null until the page is published
)

page_months = Table(
    "page_months",
    metadata,
    _key("page_id"),
    _key("month", Text),
    _column("repo_key", Text),  # empty when the month belongs to the person alone
    _column("commits"),
)

identities = Table(
    "identities",
    metadata,
    _key("id"),
    _column("fingerprint", Text, unique=True),
    _column("name", Text),
    _column("email", Text),
    _column("origin", Text),  # git, page or forge
    _column("forgotten", Boolean),
    Column("person_id", Number),  # null until an ingest that met it has finished
    _column("reason", Text),
)

sightings = Table(
    "sightings",
    metadata,
    _key("history_id"),
    _key("identity_id"),
    _column("first_at"),
    _column("last_at"),
    _column("commits"),
    Column("mapped_name", Text),
    Column("mapped_email", Text),
    Index("sightings_by_identity", "identity_id"),
    sqlite_with_rowid=False,
)

people = Table("people", metadata, _key("id"), _column("name", Text), _column("kind", Text))

doubts = Table("doubts", metadata, _key("first"), _key("second"), _column("reason", Text))

corrections = Table(
    "corrections",
    metadata,
    _key("id"),
    _column("action", Text),  # merge, split, or the kind that was set
    _column("identities", JSON),
    _column("others", JSON),
)

forgotten_marks = Table("forgotten_marks", metadata, _key("mark", Text), _column("person_id"))

members = Table(
    "members",
    metadata,
    _key("user_id", Text),
    _column("email", Text),
    _column("deactivated", Boolean),
    _column("standing", Text),
    _column("checked_at"),
    Column("utc_offset", Number),  # of their time zone, in seconds
)

# The rows of the tables from here to `reported_questions` are described in `storage/teaching/`.
assignments = Table(
    "assignments",
    metadata,
    _key("id"),
    _column("role", Text),
    Column("user_id", Text),
    Column("identity_id", Number),
    _column("name", Text),
    Column("repository_id", Number),
    _column("repo", Text),
    _column("paths", JSON),
    _column("topic", Text),
    Column("by_user_id", Text),
    _column("by_name", Text),
)

absences = Table(
    "absences",
    metadata,
    _key("user_id", Text),
    _key("source", Text),
    _column("until"),
    _column("is_over", Boolean),
)

usage_counts = Table("usage_counts", metadata, _key("day"), _key("event", Text), _column("count"))

usage_marks = Table("usage_marks", metadata, _key("mark", Text), _column("event", Text), _column("day"))

reported_questions = Table(
    "reported_questions", metadata, _key("mark", Text), _column("day"), _column("text", Text)
)

links = Table("links", metadata, _key("user_id", Text), _key("identity_id"), _column("confirmed", Boolean))

# A row with identity_id 0 means that the member has opted out, whoever they are linked to later.
opt_outs = Table("opt_outs", metadata, _key("user_id", Text), _key("identity_id"))

audit = Table("audit", metadata, _key("id"), _column("at"), _column("actor", Text), _column("action", Text))

leases = Table("leases", metadata, _key("name", Text), _column("holder", Text), _column("until"))

jobs = Table(
    "jobs",
    metadata,
    _key("id"),
    _column("kind", Text),
    _column("payload", JSON),
    Column("pending_key", Text, unique=True),  # null once the job has ended
    _column("attempts"),
    _column("run_after"),
    _column("progress", Text),
    Column("ended_at", Number),
    Column("error", Text),
)

job_watchers = Table(
    "job_watchers",
    metadata,
    _key("job_id"),
    _key("user_id", Text),
    Column("response_url", Text),
    _column("asked_at"),
)

# Direct messages that are still to be sent.
notices = Table(
    "notices",
    metadata,
    _key("id"),
    _column("user_id", Text),
    _column("message", JSON),
    Column("response_url", Text),  # tried first, while it lasts
    _column("attempts"),
    _column("send_after"),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    _key("channel_id", Text),
    _column("subscriber", Text),
    _column("scopes", JSON),
    _column("excluded", JSON),
    _column("day"),
    _column("hour"),
    _column("timezone", Text),
    _column("next_month", Text),  # or week or quarter, as in `domain.cadence`
    Column("paused", Text),  # Slack's reason
    _column("every", Text),
    _column("path", Text),  # empty for whole repositories
    _column("team", Text),  # as CODEOWNERS would write it, or empty for everybody
)

deliveries = Table(
    "deliveries",
    metadata,
    _key("channel_id", Text),
    _key("month", Text),  # or week or quarter
    _column("posted"),  # how many of the post and its thread's replies are there
    _column("in_doubt", Boolean),  # the next message may have reached Slack
    Column("thread_ts", Text),
    _column("attempts"),
    _column("send_after"),
    Column("sent_at", Number),
    Column("error", Text),
    _column("begun_at"),
)

seen_events = Table("seen_events", metadata, _key("event_id", Text), _column("at"))

# Mentions and direct messages that have been acknowledged, and whose answers have not arrived yet.
unanswered = Table(
    "unanswered",
    metadata,
    _key("event_id", Text),
    _column("event", JSON),
    _column("received_at"),
    _column("send_after"),
    _column("in_doubt", Boolean),  # the answer may have reached Slack
    Column("message", JSON),  # an action's reply, kept so that the action is not taken twice
)

allowed_channels = Table("allowed_channels", metadata, _key("channel_id", Text))

# What a language model wrote. The text is null if it was thrown away, so that it is not asked for again.
summaries = Table(
    "summaries",
    metadata,
    _key("key", Text),
    _column("repository_id"),
    _column("model", Text),
    Column("text", Text),
)

# Somebody whom a commit's `Reviewed-by` or `Acked-by` names.
reviews = Table(
    "reviews",
    metadata,
    _key("commit_id"),
    _key("identity_id"),
    Index("reviews_by_identity", "identity_id"),
    sqlite_with_rowid=False,
)

restrictions = Table(
    "restrictions", metadata, _key("repository_id"), _key("user_id", Text), _column("full_name", Text)
)
# The first and the latest commit of a restricted history, by which it is known under any other name.
restricted_commits = Table("restricted_commits", metadata, _key("repository_id"), _key("sha", Text))
# The repositories that a channel may be shown, though they are not open to everybody.
channel_repos = Table("channel_repos", metadata, _key("channel_id", Text), _key("repository_id"))

# The rows of the tables from here to `pull_commits` are described in `storage/forges/`.
organizations = Table(
    "organizations",
    metadata,
    _key("id"),
    _column("forge", Text),
    _column("url", Text),
    _column("login", Text),
    _column("selection", JSON),
    Column("checked_at", Number),
    Column("succeeded_at", Number),
    _column("failures"),
    Column("error", Text),
    _column("alerts", JSON),
    _column("members", JSON),
    _column("owners", JSON),
    _column("staff_at"),
    _column("quota", JSON),
    _column("missing", JSON),
    Column("page_sizes", JSON, nullable=False, server_default="{}"),
)

forge_repos = Table(
    "forge_repos",
    metadata,
    _key("source_id"),
    Column("organization_id", Number),
    _column("forge_id"),
    _column("handle", Text),
    _column("host", Text),
    _column("full_path", Text),
    _column("web_url", Text),
    _column("visibility", Text),
    Column("repository_id", Number),
    _column("former_paths", JSON),
    _column("was_plain", Boolean),
    _column("pushed_at"),
    _column("version", Text),
    _column("read_version", Text),
    Column("pull_count", Number),
    _column("pulls_updated_at"),
    _column("pulls_read_until"),
    Column("pulls_cursor", Text),
    _column("pulls_goal"),
    _column("listed_at"),
    _column("authors_until"),
    _column("readers", JSON),
    _column("has_all_members", Boolean),
    _column("readers_at"),
    Column("reader_teams", JSON, nullable=False, server_default="[]"),
)

teams = Table(
    "teams",
    metadata,
    _key("organization_id"),
    _key("slug", Text),
    _column("title", Text),
    _column("is_secret", Boolean),
    _column("members", JSON),
)

accounts = Table(
    "accounts",
    metadata,
    _key("id"),
    _column("url", Text),
    _column("forge_id"),
    _column("login", Text),
    _column("login_mark", Text),
    Index("accounts_by_login", "login_mark"),
)

account_addresses = Table(
    "account_addresses",
    metadata,
    _key("account_id"),
    _key("organization_id"),
    _key("mark", Text),
    _column("email", Text),
    Index("account_addresses_by_mark", "mark"),
)

ties = Table("ties", metadata, _key("user_id", Text), _key("account_id"))

sign_ins = Table(
    "sign_ins",
    metadata,
    _key("user_id", Text),
    _column("device_code", Text),
    _column("pause"),
    _column("poll_at"),
    _column("expires_at"),
    Column("response_url", Text),
)

pulls = Table(
    "pulls",
    metadata,
    _key("id"),
    Column("author_id", Number),
    _column("title", Text),
    _column("labels", JSON),
    _column("created_at"),
    _column("updated_at"),
    Column("merged_at", Number),
    Column("merge_sha", Text),
    _column("base", Text),
    _column("commits", JSON),
    _column("files", JSON),
    _column("asked", JSON),
    _column("asked_teams", JSON),
    Index("pulls_by_merge", "merged_at"),
)

pull_reviews = Table(
    "pull_reviews",
    metadata,
    _key("pull_id"),
    _key("account_id"),
    _column("at"),
    _column("approves", Boolean),
    Index("pull_reviews_by_account", "account_id"),
    Index("pull_reviews_by_time", "at"),
    sqlite_with_rowid=False,
)

pull_commits = Table(
    "pull_commits", metadata, _key("commit_id"), _column("pull_id"), Index("pull_commits_by_pull", "pull_id")
)

tokens = Table(
    "tokens",
    metadata,
    _key("name", Text),
    _column("digest", Text, unique=True),
    Column("user_id", Text),
    _column("created_at"),
)
