"""The one way from a query to its answer."""

from collections.abc import Callable

from answers.bus_factor import bus_factor
from answers.catalog import Catalog, View
from answers.commands import BUS_FACTOR, CONTRIBUTOR, DIGEST, KNOWS, SHOULD_REVIEW, WORKED_ON, help_for
from answers.digest import digest_now
from answers.grammar import Query
from answers.knows import who_knows
from answers.profile import contributor
from answers.results import Answer, Status, Unanswered, Viewer, notice
from answers.reviewers import who_should_review
from answers.worked_on import who_worked_on

_ANSWERERS: dict[str, Callable[[View, Query], Answer]] = {
    WORKED_ON.name: who_worked_on,
    KNOWS.name: who_knows,
    SHOULD_REVIEW.name: who_should_review,
    CONTRIBUTOR.name: contributor,
    BUS_FACTOR.name: bus_factor,
    DIGEST.name: digest_now,
}


def is_question(query: Query) -> bool:
    """Whether the query only reads, as opposed to changing something."""
    return query.verb in ("", "help", "history")


def ask(catalog: Catalog, query: Query, viewer: Viewer) -> Answer:
    if query.verb == "help":
        return help_for(query.command)
    with catalog.view(viewer) as view:
        if not view.repos.all:
            return notice(
                "Nothing has been ingested yet",
                "On the bot's machine, run `whoworked ingest <pages, git repository or URL>`. In Slack, an "
                "admin can use `/contributor-admin add <path or URL>`, or send me pages in a direct message.",
                status=Status.NOT_FOUND,
            )
        try:
            return _ANSWERERS[query.command.name](view, query)
        except Unanswered as ending:
            return ending.answer
