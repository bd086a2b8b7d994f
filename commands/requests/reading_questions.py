"""Turns a parsed command into the question that it asks."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace

from answers.requests import (
    BusFactorRequest,
    ChangeQuestion,
    ChangesRequest,
    CommitsRequest,
    CurrentWorkRequest,
    DigestRequest,
    FolderList,
    HandOverRequest,
    OwnersRequest,
    ProfileRequest,
    QuestionRequest,
    ReviewersRequest,
    Statistics,
    TeamRequest,
    Window,
    WorkHistoryRequest,
)
from answers.resolving.people import is_somebody
from answers.resolving.repos import repos_holding
from answers.snapshot.snapshot import Snapshot
from commands.language.grammar import Query, Word, quote_user_text
from commands.language.periods import LIKE_A_PERIOD, UnknownPeriodError
from commands.language.table import BUS_FACTOR, CONTRIBUTOR, DIGEST, KNOWS, SHOULD_REVIEW, WORKED_ON
from commands.requests.layout import Layout, Medium
from commands.requests.reading_advice import knows_request, worked_on_request
from commands.requests.reading_repos import name_if_one, repo_and_rest
from domain.clues.references import references_in
from domain.errors import UserError
from domain.git.versions import is_a_version
from domain.phrases import joined
from domain.terms import is_stop_word

_NAME_AND_TIME = re.compile(rf"(?P<name>.+?) (?P<time>{LIKE_A_PERIOD.pattern})")
_WORDS_AROUND_A_CHANGE = 4  # as in `PR 12 in rocket`
_MONTHS_IN_A_PROFILE, _MONTHS_IN_A_MESSAGE, _MONTHS_EXPLAINED = 3, 4, 12
_COMMITS_IN_A_MESSAGE = 20
_TEAMMATES_IN_A_MESSAGE = 25
_FOLDERS_IN_A_MESSAGE, _FOLDERS_IN_A_TERMINAL = 5, 10


def question_request(snapshot: Snapshot, query: Query, layout: Layout) -> QuestionRequest:
    return READERS[query.command.name](snapshot, query, layout)


def _reviewers(snapshot: Snapshot, query: Query, layout: Layout) -> QuestionRequest:
    author, words = query.options.get("author"), query.words
    # In `author:Ada Quill`, the surname is no path.
    if author and words and snapshot.people.names.exact(whole := f"{author} {words[-1].text}"):
        author, words = whole, words[:-1]
    if topic := query.options.get("about"):
        request = ReviewersRequest((), query.repo or query.text or None, layout.window, topic=topic)
    else:
        request = _what_changes(snapshot, replace(query, words=words), layout)
    return replace(request, author=author, without=query.without)


def _what_changes(snapshot: Snapshot, query: Query, layout: Layout) -> ReviewersRequest:
    if 0 < len(query.words) <= _WORDS_AROUND_A_CHANGE and not query.paths:
        *before, last = query.words
        is_number = (
            last.text.isdecimal()
            and len(last.text) < 7
            and len(before) < 2
            and not repos_holding(snapshot, [last.text])
        )
        text = f"#{last.text}" if is_number else query.text
        if change := next((each for each in references_in(text) if each.is_certain), None):
            chat = (*change.written.lower().split(), change.value, "in", "commit", "pr", "mr")
            found = repo_and_rest(
                snapshot,
                replace(query, words=tuple(word for word in query.words if word.text.lower() not in chat)),
            )
            if found or not (is_number and before and before[0].text.lower() not in chat):
                return ReviewersRequest((), found[0] if found else None, layout.window, change.written)
    if found := repo_and_rest(snapshot, query):
        return ReviewersRequest((*query.paths, *found[1]), found[0], layout.window)
    if not (texts := (*query.paths, *query.texts)):
        raise UserError(
            "Name a pull request or the files, such as `/who-should-review rocket src/main.c docs/`."
        )
    if holders := repos_holding(snapshot, [text.strip(",") for text in texts]):
        return ReviewersRequest(texts, name_if_one(holders), layout.window)
    return ReviewersRequest(texts[1:], texts[0], layout.window)


def _profile(snapshot: Snapshot, query: Query, layout: Layout) -> QuestionRequest:
    if query.paths:
        raise UserError("A profile takes no path. `/who-worked-on <repo> <path>` does.")
    if not query.words:
        raise UserError("Give a name, such as `/contributor Ada Quill`.")
    if query.verb == "team":
        limit = (
            max(layout.limit, _TEAMMATES_IN_A_MESSAGE) if layout.medium is Medium.MESSAGE else layout.limit
        )
        return TeamRequest(query.text, Window(limit, layout.offset))
    name, repo = query.text, query.repo or None
    if len(query.words) > 2 and query.words[-2] in (Word("in"), Word("on")) and not repo:
        name, repo = " ".join(query.texts[:-2]), query.texts[-1]
    _refuse_unknown_period(snapshot, name)
    match query.options.get("show", "").lower():
        case "now" if not query.period:
            return CurrentWorkRequest(name, repo)
        case "commits":
            window = Window(sys.maxsize if layout.is_terminal else _COMMITS_IN_A_MESSAGE, layout.offset)
            return CommitsRequest(name, repo, query.period, window)
        case "statistics" | "stats":
            return ProfileRequest(name, repo, query.period, Window(1), layout.is_terminal, Statistics.ONLY)
        case other if other not in ("", "now"):
            raise UserError("Here `show:` takes `now`, `commits` or `statistics`.")
    if query.verb == "history":
        window = Window(sys.maxsize if layout.is_terminal else _MONTHS_IN_A_MESSAGE, layout.offset)
        return WorkHistoryRequest(name, repo, query.period, window, with_themes=layout.is_terminal)
    return ProfileRequest(
        name,
        repo,
        query.period,
        Window(_MONTHS_EXPLAINED if layout.explains else _MONTHS_IN_A_PROFILE),
        with_themes=layout.is_terminal,
        statistics=Statistics.TOO if layout.explains else Statistics.NONE,
    )


def _refuse_unknown_period(snapshot: Snapshot, name: str) -> None:
    """In "Ada last summer", the words that were not read as a period would otherwise hide the person."""
    found = _NAME_AND_TIME.fullmatch(name)
    if not found or snapshot.people.names.exact(name):
        return
    # "Ada in this folder" tells of no time.
    if not any(map(is_stop_word, found["name"].split()[1:])) and is_somebody(snapshot, found["name"]):
        raise UnknownPeriodError(quote_user_text(found["time"]))


def _bus_factor(snapshot: Snapshot, query: Query, layout: Layout) -> QuestionRequest:
    if (person := query.options.get("person")) is not None:
        # In `person:Ada Quill`, the surname is no repository.
        is_scope = snapshot.repos.names.named(query.text) or "/" in query.text
        return HandOverRequest(
            person if is_scope else joined(" ", person, query.text),
            query.text if is_scope else query.repo,
            layout.window,
        )
    if query.verb == "owners" and (query.words or query.repo):
        if (shown := query.options.get("show", "").lower()) not in ("", "file"):
            raise UserError("Here `show:` takes `file`.")
        return OwnersRequest(query.repo or query.text, layout.window, as_file=bool(shown))
    if query.verb and not snapshot.repos.names.named(query.verb):
        raise UserError("Name the repository, such as `/bus-factor owners rocket`.")
    repo, rest = repo_and_rest(snapshot, query) or (query.text or query.verb, [])
    if (folders := query.options.get("show", "").lower()) not in ("", *FolderList):
        raise UserError("Here `show:` takes `orphaned` or `solo`.")
    most_folders = _FOLDERS_IN_A_TERMINAL if layout.is_terminal else _FOLDERS_IN_A_MESSAGE
    is_long_list = layout.medium is Medium.MESSAGE and (folders or repo.endswith("/*"))
    window = layout.window._replace(limit=2 * layout.limit) if is_long_list else layout.window
    return BusFactorRequest(
        repo,
        " ".join([*query.paths, *rest]) or None,
        window,
        most_folders,
        FolderList(folders) if folders else None,
    )


def _digest(snapshot: Snapshot, query: Query, layout: Layout) -> QuestionRequest:
    if len(query.paths) > 1:
        raise UserError("A digest takes one `path:`.")
    scopes, path, release = query.texts, next(iter(query.paths), None), query.options.get("release")
    if (shown := query.options.get("show", "").lower()) not in ("", "changes"):
        raise UserError("Here `show:` takes `changes`.")
    if shown:
        if len(scopes) > 1 or query.options.keys() != {"show"}:
            raise UserError("`show:changes` takes one repository, a `path:` and a period.")
        return ChangesRequest(
            ChangeQuestion.CHANGES, "", next(iter(scopes), None), path, query.period, layout.window
        )
    if scopes and not release and is_a_version(scopes[-1]) and not snapshot.repos.names.named(scopes[-1]):
        *scopes, release = scopes
    if release and query.period:
        raise UserError("Give a release or a period, and not both.")
    is_for_a_program = layout.medium in (Medium.DATA, Medium.TERMINAL)
    return DigestRequest(
        tuple(scopes), query.period, path, query.options.get("team"), release, layout.limit, is_for_a_program
    )


READERS: dict[str, Callable[[Snapshot, Query, Layout], QuestionRequest]] = {
    WORKED_ON.name: worked_on_request,
    KNOWS.name: knows_request,
    SHOULD_REVIEW.name: _reviewers,
    CONTRIBUTOR.name: _profile,
    BUS_FACTOR.name: _bus_factor,
    DIGEST.name: _digest,
}
