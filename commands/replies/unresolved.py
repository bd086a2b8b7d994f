"""Words the ways in which a request finds nothing, or several things."""

import re
from collections.abc import Sequence

from answers.requests import WorkedOnRequest
from answers.results.unresolved import (
    Ambiguous,
    Candidate,
    NotFound,
    Obstacle,
    RepoNotPerson,
    Sought,
    Unanswerable,
    Unresolved,
)
from commands.language.grammar import quote_user_text
from commands.language.periods import PERIOD_HELP
from commands.replies.buttons import button
from commands.replies.help import no_question
from commands.replies.reply import Button, Reply, Status, failure, notice
from commands.requests.choosing import with_choice
from commands.requests.writing import Request, query_for

_PLURALS = {Sought.REPO: "repositories", Sought.PATH: "paths", Sought.PERSON: "people", Sought.TEAM: "teams"}
_LIKE_A_DATE = re.compile(r"\b(?:19|20)\d\d\b|\s|^\w?\d+$")
_NEEDS_GIT = {
    Obstacle.NO_GIT_FOR_PATH: "a question about a path",
    Obstacle.NO_GIT_FOR_TAGS: "a period of tags",
    Obstacle.NO_GIT_FOR_ADVICE: "advice on a repository or path",
    Obstacle.NO_GIT_FOR_REVIEWERS: "choosing reviewers",
    Obstacle.NO_GIT_FOR_BUS_FACTOR: "a bus factor",
    Obstacle.NO_GIT_FOR_AREAS: "a map of its areas",
}
_NOTHING_TO_GIVE = {
    Obstacle.NOTHING_INGESTED: (
        "Nothing has been ingested yet",
        "On the bot's machine, run `whoworked connect github <organization>` or `whoworked "
        "ingest <pages, git repository or URL>`. In Slack, an admin can "
        "use `/contributor-admin add <path or URL>`, or send me pages in a direct message.",
    ),
    Obstacle.FIRST_COMMITS_PENDING: ("Their first commits are still being read", "Ask again in a minute."),
    Obstacle.ONLY_IN_PRIVATE: (
        "A hand-over is always private",
        "Ask with `/bus-factor person:<name>`, or send me a message.",
    ),
    Obstacle.NOT_A_MEMBER: ("“me” works only in Slack", "Give a name instead."),
    Obstacle.NO_PROFILE_FOR_MEMBER: (
        "There is no profile for that member",
        "Try their name as it stands in commits.",
    ),
    Obstacle.ASKER_OPTED_OUT: ("You have opted out", "`/contributor opt-in` brings your profile back."),
    Obstacle.ASKER_NOT_LINKED: (
        "You are not linked to a contributor yet",
        "Use `/contributor link <your name in commits>`.",
    ),
}


def unresolved_reply(result: Unresolved, request: Request) -> Reply:
    if isinstance(result, Unanswerable):
        return _unanswerable(result, request)
    typed = quote_user_text(result.typed)
    if isinstance(result, RepoNotPerson):
        offers = [button(each.name, WorkedOnRequest(each.value), replaces=True) for each in result.candidates]
        return _offering(Reply(f"{typed} is a repository, and not a person", Status.NOT_FOUND), offers)
    offers = [
        button(label_of(each), with_choice(request, result, each.value), replaces=True)
        for each in result.candidates
    ]
    if isinstance(result, Ambiguous):
        question = "Which do you mean?"
        if result.total > len(offers):
            question += (
                f" These are {len(offers)} of {result.total:,}; type more of the name to narrow it down."
            )
        return _offering(
            Reply(f"Several {_PLURALS[result.sought]} match {typed}", Status.AMBIGUOUS), offers, question
        )
    hints = []
    if result.sought is Sought.PATH and result.repo and _LIKE_A_DATE.search(result.typed):
        hints.append(
            PERIOD_HELP if query_for(request).usage.takes_period else "This command takes no period."
        )
    if result.sought is Sought.CHANGE:
        hints.append(
            "I know the commits of default branches, and the pull requests that they name or "
            "that a connected forge has."
        )
        hints += [] if "/" in result.typed else ["For a new one, give its link."]
    return _offering(notice(_not_found_title(result), *hints, status=Status.NOT_FOUND), offers)


def label_of(candidate: Candidate) -> str:
    return f"{candidate.name} ({', '.join(candidate.details)})" if candidate.details else candidate.name


def _not_found_title(result: NotFound) -> str:
    typed = quote_user_text(result.typed)
    match result.sought:
        case Sought.REPO:
            return f"No repository is called {typed}"
        case Sought.REPO_OR_TOPIC:
            return f"No repository or topic matches {typed}"
        case Sought.OWNER:
            return f"No repository belongs to {quote_user_text(result.typed.removesuffix('/*'))}"
        case Sought.PATH:
            return f"{result.repo} has never had {typed}" if result.repo else f"No repository has {typed}"
        case Sought.TAG:
            return f"{result.repo} has no tag {typed}"
        case Sought.PERSON:
            return f"Nobody is called {typed}"
        case Sought.TEAM:
            return f"No team is called {typed}"
        case Sought.CHANGE:
            return f"No commit is known by {typed}"


def _offering(reply: Reply, offers: Sequence[Button], question: str = "Did you mean one of these?") -> Reply:
    reply.choices, reply.suggestions = list(offers), [offer.label for offer in offers]
    if offers:
        reply.lead.append([question])
    return reply


def _unanswerable(result: Unanswerable, request: Request) -> Reply:
    match result.obstacle:
        case Obstacle.TAGS_WITHOUT_REPO:
            return failure("Tags belong to one repository. Name it with `repo:`.")
        case Obstacle.TAGS_REVERSED:
            first, last = map(quote_user_text, query_for(request).period.tags or ())
            return failure(f"{last} comes before {first}. Write the older tag first.")
        case Obstacle.NO_QUESTION:
            return no_question()
        case Obstacle.NO_PATHS:
            return failure(
                f"Name the files too, such as `/who-should-review {result.repo} src/main.c docs/`."
            )
        case obstacle if obstacle in _NEEDS_GIT:
            return notice(
                f"{result.repo} has no git history here",
                f"It is known from profile pages alone, and {_NEEDS_GIT[obstacle]} needs git. An admin "
                "can add the repository with `/contributor-admin add`.",
                status=Status.NOT_FOUND,
            )
    return notice(*_NOTHING_TO_GIVE[result.obstacle], status=Status.NOT_FOUND)
