"""Continues the question before, for messages such as "anyone else?" and "what about on linux?"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from commands.language.exclusions import split_exclusions
from commands.language.grammar import Query, Word, parse
from commands.language.patterns import ABOUT_A_PERSON
from commands.language.periods import parse_period
from commands.language.sentences import command_in, plain_sentence
from commands.language.table import CONTRIBUTOR, DIGEST, KNOWS, WORKED_ON
from domain.clues.chat import topic_of

_OPENING = r"(?:(?:ok|okay|thanks|thank you|hm+|cool|great|and|so|but|is there)\W+)*"
_MORE = re.compile(
    rf"{_OPENING}(?:(?:anyone|anybody|someone|somebody|who) else(?: knows(?: about)?(?: it| this| that)?)?"
    r"|(?:any |show (?:me )?|give me )?(?:more|others?)(?: people| names| options)?|(?:who(?:'s| is) "
    r")?next)(?: please)?\W*",
    re.I,
)
_VARIATION = re.compile(
    rf"{_OPENING}(?:(?:what|how) about|(?:the )?same (?:for|but)|and|only|just|now) "
    rf"(?P<change>.{{1,200}}?)[?.!\s]*",
    re.I,
)
_NARROWING = re.compile(r"(?:in|on|for|with|under) (?P<what>.+)", re.I)
_THE_SAME = re.compile(r"(?:this|that|it)(?: one| stuff| code)?|", re.I)
_LONGEST = 200
_THANKS = re.compile(r"\b(?:thanks?|thx|cheers)\b", re.I)
_ASKING = re.compile(r"\?|\b(?:who|what|why|when|where|which|how)\b", re.I)
_ANOTHER_QUESTION = re.compile(r"(?:who|what|why|does|is|can)\b", re.I)


class Previous(NamedTuple):
    """All that is kept of an answer, for the sake of the next question."""

    command: str
    next_offset: int | None  # None once everybody has been listed


class FollowUp(NamedTuple):
    """How a message changes the question before it."""

    change: str | None  # None asks for more of the same
    without: tuple[str, ...] = ()
    about_person: tuple[str, str] | None = None  # a name, and what is asked about them


def read_follow_up(message: str) -> FollowUp | None:
    for pattern in ABOUT_A_PERSON:
        found = pattern.form.fullmatch(plain_sentence(message[:_LONGEST]))
        if found and _THE_SAME.fullmatch(found["it"]) and (found["it"] or pattern.options["show"] == "right"):
            return FollowUp("", about_person=(found["who"], pattern.options["show"]))
    rest, names = split_exclusions(" ".join(message.split()))
    without = tuple(name for name in names if name != "me")
    if _MORE.fullmatch(rest.strip()) or (
        without and re.fullmatch(r"(?:anyone|anybody|who)?\W*", rest.strip(), re.I)
    ):
        return FollowUp(None, without)
    found = _VARIATION.fullmatch(rest.strip())
    return (
        FollowUp(found["change"], without) if found and not _ANOTHER_QUESTION.match(found["change"]) else None
    )


def is_only_thanks(message: str) -> bool:
    """Whether the message thanks, and neither asks nor tells anything, so that it needs no answer."""
    if len(message) > _LONGEST or not _THANKS.search(message) or _ASKING.search(message):
        return False
    return not (topic_of(message) or command_in(message) or read_follow_up(message))


def continued(previous: str, follow_up: FollowUp, now: int, is_repo_name: Callable[[str], bool]) -> Query:
    """A period, a repository or a topic replaces the one before. A phrase such as "on linux" narrows it."""
    query = parse(previous, now)
    if follow_up.about_person:
        person, question = follow_up.about_person
        words = () if query.command in (CONTRIBUTOR, DIGEST) else query.words
        return replace(
            query, command=KNOWS, verb="", words=words, options={"person": person, "show": question}
        )
    if follow_up.without:
        query = replace(
            query, command=KNOWS, verb="", options={}, without=(*query.without, *follow_up.without)
        )
    if (change := follow_up.change) is None:
        return query
    if period := parse_period(change, now, bare_months=query.command is not CONTRIBUTOR):
        written = change if parse_period(change, now) else f"in {change}"
        return replace(query, period=period._replace(written=(written,)))
    narrowing = _NARROWING.fullmatch(change)
    what = narrowing["what"] if narrowing else change
    if is_repo_name(what):
        is_scope = query.command is DIGEST
        return replace(query, words=(Word(what, True),)) if is_scope else replace(query, repo=what, paths=())
    if query.command is CONTRIBUTOR or (query.command is WORKED_ON and not narrowing):
        return replace(query, words=(Word(what, True),), paths=())
    if not narrowing:
        return replace(query, command=KNOWS, verb="", words=(Word(what, True),), paths=(), options={})
    # "On linux" takes the place of "on windows".
    topic = (
        re.sub(rf" {change.split()[0]} \S+$", "", query.text, flags=re.I)
        if query.command is not DIGEST
        else ""
    )
    return replace(
        query, command=KNOWS, verb="", words=(Word(f"{topic} {change}".strip(), True),), options={}
    )
