"""Reads `/who-knows` and `/who-worked-on`, whose words may be a repository, a path, a change or a topic."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.requests import (
    AreasRequest,
    ChangeQuestion,
    ChangesRequest,
    DigestRequest,
    KnowsRequest,
    PersonQuestion,
    QuestionRequest,
    Window,
    WorkedOnRequest,
)
from answers.resolving.repos import repos_holding
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from commands.language.exclusions import said_to_be_away
from commands.language.grammar import Query, Word, quote_user_text
from commands.language.periods import LIKE_A_PERIOD, UnknownPeriodError
from commands.requests.layout import Layout, Medium
from commands.requests.reading_repos import name_if_one, repo_and_rest, repo_if_one, topic_scope
from domain.clues.code_names import code_names_in
from domain.clues.frames import frames_in
from domain.clues.references import references_in
from domain.clues.symptoms import tells_of_trouble
from domain.errors import UserError
from domain.git.remotes import pasted_location
from domain.months import ALL_TIME
from domain.people.names import MENTION
from domain.phrases import listed

_EXPERTS_IN_A_MESSAGE = 3
_WORDS_IN_A_TOPIC = 3
_CHANGE_QUESTIONS = {
    "order": (ChangeQuestion.LAST, ChangeQuestion.FIRST),
    "show": (ChangeQuestion.CHANGES, ChangeQuestion.REVERTS, ChangeQuestion.WHY, ChangeQuestion.SUSPECTS),
}


def worked_on_request(snapshot: Snapshot, query: Query, layout: Layout) -> QuestionRequest:
    if query.options.get("show", "").lower() == "areas":
        return _areas(snapshot, query, layout)
    if query.options:
        return _changes(snapshot, query, layout)
    found = _repo_and_rest(snapshot, query)
    if found and found[1] and _is_clue(snapshot, *found):
        return KnowsRequest(
            " ".join(found[1]),
            found[0],
            _one_path(query.paths),
            query.period,
            _advice_window(layout),
            wants_authors=True,
        )
    if found:
        repo, rest = found
        _refuse_unknown_period(snapshot, repo, " ".join(rest))
        return WorkedOnRequest(repo, _path_among(query, rest), query.period, layout.window)
    paths = query.paths or _as_path(query)
    if holders := repos_holding(snapshot, paths):
        return WorkedOnRequest(name_if_one(holders), _one_path(paths), query.period, layout.window)
    return replace(
        knows_request(snapshot, query, layout),
        tried_as_repo=query.text or query.paths[0],
        wants_authors=bool(frames_in(query.text) or code_names_in(query.text)),
    )


def _refuse_unknown_period(snapshot: Snapshot, repo: str, rest: str) -> None:
    """In "rocket last summer", the words that were not read as a period would otherwise pass for a topic."""
    named = snapshot.repos.names.named(repo) if LIKE_A_PERIOD.fullmatch(rest) else []
    if named and not _holds(snapshot, named[0], rest):
        raise UnknownPeriodError(quote_user_text(rest))


def knows_request(snapshot: Snapshot, query: Query, layout: Layout) -> KnowsRequest:
    query = _without_the_absent(snapshot, query)
    repo, words = (query.repo, query.texts) if _begins_with_link(query) else topic_scope(snapshot, query)
    shown = set(filter(None, query.options.get("show", "").lower().split(",")))
    if not shown <= {"reasons", "authors", *PersonQuestion}:
        raise UserError("Here `show:` takes `reasons`, `authors`, `still` or `right`.")
    period, began = (ALL_TIME, query.period) if _is_an_onset(query, words) else (query.period, ALL_TIME)
    # In a message such as "bad revision main..next", two dots are no range of tags. Nor does
    # a problem's version limit whose work counts.
    is_pasted_range = len(words) > 2 and ".." in "".join(period.written)
    if period.tags and (is_pasted_range or tells_of_trouble(query.text)) and not (repo or query.paths):
        words, period = [*words, *period.written], ALL_TIME
    request = KnowsRequest(
        " ".join(words),
        repo,
        _one_path(query.paths),
        period,
        _advice_window(layout),
        without=query.without,
        person=query.options.get("person"),
        wants_authors="authors" in shown,
        first=tuple(map(int, re.findall(r"\b\d{1,15}\b", query.options.get("first", "")))),
        explains="reasons" in shown,
        about_person=next((each for each in PersonQuestion if each in shown), PersonQuestion.KNOWS),
        began=began,
    )
    if not (request.topic or request.repo or request.path or request.person):
        raise UserError("Say what to ask about, such as `/who-knows windows builds`.")
    if len(words) == 1 and _may_be_path(request.topic) and not request.path:
        return _as_path_if_one(snapshot, request)
    return request


def _is_an_onset(query: Query, words: Sequence[str]) -> bool:
    """Whether the period says when a problem began, as in "it fails since yesterday", and limits no work."""
    tells_a_story = len(words) > _WORDS_IN_A_TOPIC or (len(words) > 2 and tells_of_trouble(query.text))
    return tells_a_story and not query.period.tags and len(query.period.written) == 1


def _as_path_if_one(snapshot: Snapshot, request: KnowsRequest) -> KnowsRequest:
    """Takes the topic for a path, if a repository has such a path."""
    text = request.topic
    if request.repo is None:
        holders = repos_holding(snapshot, [text])
        return replace(request, topic="", repo=name_if_one(holders), path=text) if holders else request
    known = repo_if_one(snapshot, request.repo)
    is_path = known and known.history and (pasted_location(text) or _holds(snapshot, known, text))
    return replace(request, topic="", path=text) if is_path else request


def _holds(snapshot: Snapshot, repo: Repo | None, path: str) -> bool:
    return bool(repo and repo.history and snapshot.reads.tree(repo.history).find(path).found)


def _without_the_absent(snapshot: Snapshot, query: Query) -> Query:
    """Leaves out the people whom the question says are away, and drops the words that say so."""
    people = snapshot.people
    for name, said in said_to_be_away(query.text):
        bearers = people.names.exact(name) or (people.names.with_name_word(name) if name.istitle() else [])
        if MENTION.fullmatch(name) or any(map(people.is_findable, bearers)):
            rest = query.text.replace(said, " ").strip(" ,.")
            words = (Word(rest, quoted=True),) if query.words[0].quoted else tuple(map(Word, rest.split()))
            query = replace(
                query, words=words, without=(*(each for each in query.without if each != "me"), name)
            )
    return query


def _areas(snapshot: Snapshot, query: Query, layout: Layout) -> AreasRequest:
    if query.period or len(query.options) > 1:
        raise UserError("`show:areas` is about today, and takes no period and no `order:`.")
    if found := repo_and_rest(snapshot, query):
        repo, rest = found
        return AreasRequest(repo, _path_among(query, rest), layout.window)
    paths = query.paths or _as_path(query)
    if query.paths or repos_holding(snapshot, paths):
        return AreasRequest(None, _one_path(paths), layout.window)
    return AreasRequest(query.text or None, None, layout.window)


def _changes(snapshot: Snapshot, query: Query, layout: Layout) -> QuestionRequest:
    (key, value), *others = query.options.items()
    if others:
        raise UserError("Give `order:` or `show:`, and not both.")
    if value.lower() not in _CHANGE_QUESTIONS[key]:
        values = [f"`{each}`" for each in _CHANGE_QUESTIONS[key]] + (["`areas`"] if key == "show" else [])
        raise UserError(f"`{key}:` takes {listed(values, joiner='or')}.")
    repo, words = query.repo, query.texts
    if (found := _repo_and_rest(snapshot, query)) and (len(found[1]) < 2 or "/" in found[0]):
        repo, words = found
    request = ChangesRequest(
        ChangeQuestion(value.lower()),
        " ".join(words),
        repo,
        _one_path(query.paths),
        query.period,
        _advice_window(layout) if value.lower() == ChangeQuestion.SUSPECTS else layout.window,
    )
    if len(words) == 1 and not request.path and not _is_clue(snapshot, repo, words):
        known = repo_if_one(snapshot, repo) if repo else None
        holders = [known] if known else repos_holding(snapshot, words)
        is_known = any(_holds(snapshot, each, words[0]) for each in holders)
        if is_known or (known and _may_be_path(words[0])):
            request = replace(request, about="", path=words[0])
    if request.question is ChangeQuestion.CHANGES and not (request.about or request.path) and request.period:
        return DigestRequest((repo,) if repo else (), request.period, most_people=layout.limit)
    return request


def _repo_and_rest(snapshot: Snapshot, query: Query) -> tuple[str, list[str]] | None:
    return None if _begins_with_link(query) and not query.repo else repo_and_rest(snapshot, query)


def _begins_with_link(query: Query) -> bool:
    """Whether the first word links to a change or to some lines, and so names more than a repository."""
    first = "".join(query.texts[:1])
    return bool(frames_in(first) or any(each.is_link for each in references_in(first)))


def _is_clue(snapshot: Snapshot, repo: str | None, words: Sequence[str]) -> bool:
    """Whether the words are lines, a change or a name from code, and no path."""
    text, known = " ".join(words), repo_if_one(snapshot, repo) if repo else None
    if frames_in(text):
        return True
    if _holds(snapshot, known, text):
        return False
    names = code_names_in(text)
    histories = [each.history for each in ([known] if known else snapshot.repos.all) if each.history]
    return bool(references_in(text) or snapshot.reads.index.defined_among(histories, names[:1]))


def _as_path(query: Query) -> list[str]:
    return [query.text] if len(query.words) == 1 and _may_be_path(query.text) else []


def _may_be_path(text: str) -> bool:
    return any(mark in text for mark in "/.\\") and "\n" not in text and not frames_in(text)


def _one_path(paths: Sequence[str]) -> str | None:
    if len(paths) > 1:
        raise UserError("Give one file or folder. `/who-should-review` takes several.")
    return paths[0] if paths else None


def _path_among(query: Query, words: Sequence[str]) -> str | None:
    """Returns the path that is given by `path:`, or by these words."""
    return _one_path([*query.paths, " ".join(words)] if words else query.paths)


def _advice_window(layout: Layout) -> Window:
    limit = min(layout.limit, _EXPERTS_IN_A_MESSAGE) if layout.medium is Medium.MESSAGE else layout.limit
    return Window(limit, layout.offset)
