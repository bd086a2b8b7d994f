"""Reads a message in plain words as the queries that it may be. The last is always for the ranker."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from commands.language.exclusions import split_exclusions
from commands.language.grammar import Query, Word, is_pasted, parse, question_query
from commands.language.patterns import PATTERNS, Pattern
from commands.language.periods import with_period_last
from commands.language.table import COMMANDS, CONTRIBUTOR, HELP, KNOWS, SHOULD_REVIEW, WORKED_ON
from commands.language.teaching import teaching_in
from commands.language.versions import versions_of_a_regression
from domain.clues.chat import without_emoji
from domain.errors import UserError

_OPENING = re.compile(
    r"^(?:(?:hi|hey|hello|yo|ok|okay|so|please|pls|thanks|quick question|question|good (?:morning|"
    r"afternoon|evening)"
    r"|there|team|folks|all|and|also|btw)\b[\s,:!.-]*"
    r"|(?:(?:can|could|would) you (?:please )?)?(?:tell|show|give|find|get|list)(?: me| us| out)? "
    r"(?!(?:me )?about )"
    r"|(?:do you|does anyone|does anybody|anyone) know (?=who )|i(?:'d| would) like to know |i wonder |"
    r"any idea |(?:can|could|may) (?:i|we) (?:get|have|see) )+",
    re.I,
)
_CLOSING = re.compile(
    r"(?>[\s,]{1,4}+(?:please|pls|thanks|thank you|for me|around here|here)"
    r"|[\s?!]|(?<!\.)\.){1,20}+$",
    re.I,
)
_CONTRACTIONS = {
    "who's been": "who has been",
    "what's": "what is",
    "who's": "who is",
    "whos": "who is",
    "whats": "what is",
    "whom": "who",
}
_CONTRACTION = re.compile(rf"\b(?:{'|'.join(_CONTRACTIONS)})\b", re.I)


_QUESTION_WORD = re.compile(r"(?:who|what|why|when|which|does|has|is) ", re.I)
_LONGEST_SENTENCE = 1000
_ASKS_WHO_BROKE_IT = re.compile(
    r"\b(?:who|what|which \w+) (?:broke|regressed|caused) (?:this|it|that)\b", re.I
)

# These ask about something outside the message, or for a fact that no commit holds.
_UNKNOWABLE = re.compile(
    r"(?:why|if|whether|when|where|what|who|how)\b|(?:(?:my|this|that|the) (?:pr|pull request|change|"
    r"patch|code|file|repo|stuff|thing|one)"
    r"|this|that|it|these|those|them|him|her|he|she|they|you|we|about|anything|something|everything|"
    r"(?:the )?(?:most|least|best|hardest))$",
    re.I,
)
_A_PERSON = (
    r"(?:engineer|developer|dev|programmer|coder|contributor|committer|performer|reviewer|person|people)s?\b"
)
_JUDGEMENT = re.compile(
    rf"\b(?:who|which {_A_PERSON}).{{0,200}}\b(?:(?:worst|laziest|dumbest|stupidest|buggiest)"
    rf"(?: {_A_PERSON}| code\b| commits\b|$)|underperform\w*|should (?:be|we|i) fired?\b(?! (?:an?|the) ))"
    r"|\bwho (?:is|are|works|commits|contributes) (?:the |our )?(?:lazy|best|slowest|fastest|weakest"
    rf"|smartest|hardest|least|(?:most|least) productive)(?: {_A_PERSON}(?! (?:for|to|on|about) )|$)",
    re.I,
)
_DESCRIBED = re.compile(
    r"\bthe (\S+(?: \S+)?) (?:repo|repository|project|codebase|folder|directory|file|function|method|class)"
    r"(?=$| (?:in|of|since|last|this|lately|recently)\b)|^(?:the )?(?:file|folder|function|method|class) "
    r"(?=\S+$)",
    re.I,
)
_A_CHANGE_TO = re.compile(
    r"^(?:(?:my|a|the|this|these) )?(?:changes?|pr|pull request|patch|edits?|files)(?: (?:to|in|for|on|"
    r"touching|that touches)|:) ",
    re.I,
)
_CHANGE_WORDS = re.compile(
    r"^(?:my|our|an?|the|this|some) |\b(?:fix|change|patch|pr|pull request)(?:es|s)?\b", re.I
)
_ASKS_FOR_HELP = re.compile(
    r"help(?: me)?|commands|usage|what (?:can|do) you do|how do (?:i use you|you work)|who are you", re.I
)

# Only these few fixed forms are actions, so that no question is ever taken for one.
_I_WANT_TO = r"(?:(?:can|could) you |(?:i want|i would like|i'd like) to |(?:can|may) i )?(?:please )?"
_OWN_AFFAIRS = [
    (re.compile(rf"{_I_WANT_TO}(?:contributor |i )?(?:{pattern})", re.I), verb)
    for pattern, verb in (
        (r"opt[ -]?(?:me )?out|(?:leave|take|count) me out|(?:hide|remove|unlist) me", "opt-out"),
        (r"opt[ -]?(?:me )?(?:back )?in(?: again)?", "opt-in"),
        (r"(?:connect|link|tie) (?:me (?:to|with) )?(?:my )?github(?: account)?|connect me", "connect"),
        (r"(?:link me (?:to|as|with)|(?<=contributor )link) (.+)", "link"),
    )
]


def is_judgement(message: str) -> bool:
    """Whether it asks for people to be ranked by their worth."""
    return not is_pasted(message) and _JUDGEMENT.search(plain_sentence(message)) is not None


def is_whole_question(text: str) -> bool:
    return not is_pasted(text) and _QUESTION_WORD.match(plain_sentence(text)) is not None


def command_in(message: str) -> str | None:
    """Returns the command that a message is or stands for, such as help or an opt-out."""
    first = "".join(message.split()[:1]).lower()
    if (
        first in COMMANDS
        or (f"/{first}" in COMMANDS and "-" in first)
        or re.fullmatch(r"/[a-z-]+", message.strip())
    ):
        return f"/{message.strip().lstrip('/')}"
    text = plain_sentence(message[:_LONGEST_SENTENCE])
    if not message.strip() or _ASKS_FOR_HELP.fullmatch(text):
        return HELP.verb
    affairs = ((verb, pattern.fullmatch(text)) for pattern, verb in _OWN_AFFAIRS)
    own = (" ".join([CONTRIBUTOR.name, verb, *found.groups()]) for verb, found in affairs if found)
    return next(own, None) or (None if is_pasted(message) else teaching_in(text, "?" in message))


def readings_of(message: str, now: int) -> list[Query]:
    """Returns the queries that the message may be, the likeliest first."""
    is_sentence = len(message) <= _LONGEST_SENTENCE and not is_pasted(_OPENING.sub("", message.strip()))
    readings = [*_regressions(message, now)]
    if is_sentence:
        text, without = split_exclusions(with_period_last(plain_sentence(message)))
        fitting = (query for pattern in PATTERNS for query in _queries(pattern, plain_sentence(text), now))
        # Only advice can leave somebody out.
        readings += [
            replace(each, without=(*each.without, *without))
            for each in fitting
            if not without or each.command in (KNOWS, SHOULD_REVIEW)
        ]
    return [*readings, parse(f"{KNOWS.name} {message}", now)]


def plain_sentence(message: str) -> str:
    text = " ".join(without_emoji(message).replace("’", "'").split())
    text = _CONTRACTION.sub(lambda found: _CONTRACTIONS[found[0].lower()], text)
    return _CLOSING.sub("", _OPENING.sub("", text))


def _regressions(message: str, now: int) -> Iterator[Query]:
    """Yields a search for suspects if the message says that a version broke something, or asks who did."""
    rest, period = versions_of_a_regression(message, now)
    about, count = _ASKS_WHO_BROKE_IT.subn(
        " ", re.sub(r"(?i)^\W*(?:who|what) broke\b(?! (?:this|it|that)\b)", "", rest)
    )
    if period or (count and (is_pasted(message) or about.strip(" ?.,!"))):
        about = about.strip(" ?,")
        if not (period or is_pasted(about)):
            yield question_query(WORKED_ON, about, now, options={"show": "suspects"})
        else:
            yield Query(
                WORKED_ON, words=(Word(about, quoted=True),), period=period, options={"show": "suspects"}
            )


def _queries(pattern: Pattern, text: str, now: int) -> Iterator[Query]:
    if not (found := pattern.form.fullmatch(text)):
        return
    command, parts, options = pattern.command, found.groupdict(""), dict(pattern.options)
    subject, person = _DESCRIBED.sub(r"\1", parts.get("it", "")), parts.get("who", "")
    if _UNKNOWABLE.match(subject) and options.get("show") == "still":
        subject = ""
    if (
        _UNKNOWABLE.match(subject)
        or _UNKNOWABLE.match(person)
        or (options.get("show") == "right" and not subject)
    ):
        return
    if person:
        options["person"] = "me" if person.lower() == "i" else person
    if team := parts.get("team") or parts.get("before"):
        options["team"] = team
    if command is CONTRIBUTOR and subject.lower() in ("i", "my"):
        subject = "me"
    if command is SHOULD_REVIEW:
        subject = _A_CHANGE_TO.sub("", subject)
    # What looks like a date or a filter may be none, and then this is no reading.
    with suppress(UserError):
        query = question_query(command, f"{subject} {parts.get('when', '')}", now, pattern.verb, options)
        yield query
        if command is SHOULD_REVIEW:
            yield replace(
                query, words=(), options=query.options | {"about": _CHANGE_WORDS.sub("", query.text).strip()}
            )
        if parts.get("wrote") and not query.period:
            yield replace(query, command=KNOWS, options={"show": "authors"})
