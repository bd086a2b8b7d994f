"""Turns a typed command into a `Query`, and back."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rapidfuzz import fuzz, process

from commands.language.exclusions import split_exclusions
from commands.language.periods import bounded, parse_period
from commands.language.table import (
    BUS_FACTOR,
    COMMANDS,
    CONTRIBUTOR,
    DIGEST,
    HELP,
    KNOWS,
    WORKED_ON,
    Command,
    Usage,
)
from domain.clues.chat import topic_of
from domain.clues.pastes import without_colours
from domain.errors import UserError
from domain.git.remotes import without_secrets
from domain.months import ALL_TIME, Period
from domain.phrases import clipped, printable
from domain.scrubbing import scrub

MAX_COMMAND_LENGTH = 4000
MAX_QUESTION_LENGTH = 20_000  # room for a stack trace
_LONGEST_PERIOD = 7
_BOUNDS = ("since", "until")
# Each option, with the command that takes it.
_OPTIONS = {
    option: f"{command.name} {usage.verb}"
    for command in reversed(COMMANDS.values())
    for usage in command.usages
    for option in usage.options
}
# A sentence may have "not:" or "show:" too, so their values follow with no space.
_EVERYDAY_FILTERS = ("not", "order", "show", "person", "every", "author", "first", "about", "team", "release")
_FILTERS = [key for key in ("repo", "path", *_BOUNDS, *_OPTIONS) if key not in _EVERYDAY_FILTERS]
_KEY = rf"(?P<key>{'|'.join(_FILTERS)}|(?:{'|'.join(_EVERYDAY_FILTERS)})(?=:\S)):\s?"
_TOKEN = re.compile(
    rf"""(?:{_KEY})?(?:"(?P<double>(?:[^"]|"")*)"|`(?P<tick>[^`]*)`|'(?P<single>[^']*)'(?!\S)|(?P<bare>\S+))""",
    re.I,
)
_PASTED = re.compile(
    rf'\S\s*\n\s*\S|```|", line \d|(?<![\w:)\]])(?!(?:{"|".join(_FILTERS)}):)[\w)\]]++: \S', re.I
)
# Beside pasted text, only the filters at its two ends are ours.
_SHOWN = "reasons|authors|still|right"
_FILTER_KEY = rf"""(?:(?:repo|not|person|since|until):|show:(?="?(?:{_SHOWN}))|first:(?="?\d))"""
_FILTER = _FILTER_KEY + r"""(?:"[^"\n]{1,200}"|[^\s"]{1,200})"""
_FIRST_FILTER, _LAST_FILTER = re.compile(rf"{_FILTER}(?=\s)"), re.compile(rf"(?<=\s){_FILTER}\Z")
_FEW_WORDS = 4
_TYPOGRAPHY = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u200b": None, "\ufeff": None}
)


class Word(NamedTuple):
    text: str
    quoted: bool = False


CONFIRM = Word("confirm")


@dataclass(frozen=True)
class Query:
    command: Command
    verb: str = ""  # a subcommand, or "help"
    words: tuple[Word, ...] = ()
    repo: str | None = None
    paths: tuple[str, ...] = ()
    period: Period = ALL_TIME
    options: dict[str, str] = field(default_factory=dict)
    without: tuple[str, ...] = ()

    @property
    def usage(self) -> Usage:
        return self.command.usage(self.verb) or HELP

    @property
    def is_private(self) -> bool:
        """Whether nobody else may read its reply, wherever it is asked."""
        return not self.usage.is_question or (self.command is BUS_FACTOR and "person" in self.options)

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def text(self) -> str:
        return " ".join(self.texts)

    def typed(self) -> str:
        """Returns a command that parses to this query."""
        words = [quote(word.text) if word.quoted else word.text for word in self.words]
        filters = [("repo", self.repo)] if self.repo else []
        filters += [*(("path", path) for path in self.paths), *self.options.items()]
        filters += [("not", name) for name in self.without]
        parts = [self.command.name, self.verb, *words, *(f"{key}:{quote(value)}" for key, value in filters)]
        return " ".join(filter(None, [*parts, *self.period.written]))


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def quote_user_text(text: str) -> str:
    """Makes what somebody typed fit to stand in a sentence of ours."""
    return "“" + clipped(scrub(without_secrets(text[:MAX_COMMAND_LENGTH])).replace("`", "'"), 80) + "”"


def parse(line: str, now: int) -> Query:
    name, text = [*printable(without_colours(line)).split(None, 1), "", ""][:2]
    command = _command(name)
    has_a_trace = (
        command is WORKED_ON and "show:suspects" in text and is_pasted(text) and not text.startswith('"')
    )
    check_length(text, MAX_QUESTION_LENGTH if command is KNOWS or has_a_trace else MAX_COMMAND_LENGTH)
    text = text.translate(_TYPOGRAPHY).strip()
    if has_a_trace:
        return _parse_trace_for_suspects(text, now)
    return _parse_message(text, now) if command is KNOWS else _query(command, *_tokens(text), now)


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise UserError(f"That is longer than the limit of {limit:,} characters.")


def is_pasted(text: str) -> bool:
    return _PASTED.search(text) is not None


def _parse_trace_for_suspects(text: str, now: int) -> Query:
    """Only the rest of the line that has `show:suspects` is parsed. All else stays as it was pasted."""
    before, _, rest = text.rpartition("show:suspects")
    own_line, _, after = rest.partition("\n")
    words, filters = _tokens(own_line)
    pasted = Word(f"{before}\n{after}".strip(), quoted=True)
    return _completed(Query(WORKED_ON, words=(pasted, *words)), [*filters, ("show", "suspects")], now)


def _parse_message(text: str, now: int) -> Query:
    """Reads the text of `/who-knows`. A paste stays exactly as it is, and anything else loses its chat."""
    words, filters = _tokens(text)
    is_one_quote = (
        text.startswith('"')
        and len(words) >= 1
        and words[0].quoted
        and not is_pasted(" ".join(word.text for word in words[1:]))
    )
    chat = " ".join(word.text for word in words if not word.quoted)
    quotes_output = topic_of(chat) != chat and any(word.quoted and word.text.count(" ") > 2 for word in words)
    if is_one_quote or not (is_pasted(text) or quotes_output):
        if not any(word.quoted for word in words):
            rest, names = split_exclusions(" ".join(word.text for word in words))
            words = [Word(each) for each in (topic_of(rest) or rest).split()]
            filters += [("not", name) for name in names]
        try:
            return _query(KNOWS, words, filters, now)
        except UserError:
            # A sentence is no faulty command, whatever in it looks like a date or a filter.
            if len(words) <= _FEW_WORDS or any(key in _BOUNDS for key, _ in filters):
                raise
    return _parse_paste(text, now)


def _parse_paste(text: str, now: int) -> Query:
    filters = []
    while found := _FIRST_FILTER.match(text) or _LAST_FILTER.search(text, max(0, len(text) - 220)):
        filters += _tokens(found[0])[1]
        text = (text[: found.start()] + text[found.end() :]).strip()
    # Only the asker's own words can leave somebody out, and `except Error` is Python's.
    own, fence, pasted = text.partition("```") if "```" in text else text.partition("\n")
    rest, names = split_exclusions(own) if re.search(r"\b(?:who|anyone|anybody)\b", own, re.I) else (own, [])
    return _query(
        KNOWS, [Word(rest + fence + pasted, quoted=True)], filters + [("not", name) for name in names], now
    )


def _query(command: Command, words: list[Word], filters: list[tuple[str, str]], now: int) -> Query:
    first = words[0].text.lower() if words and not words[0].quoted else ""
    usage = command.usage(first if first in command.verbs else "")
    asks_for_help = len(words) == 1 and first in ("help", "--help", "—help", "-h", "?")
    if asks_for_help or not (words or filters or (usage and usage.runs_bare)):
        return Query(command, HELP.verb)
    if usage is None:
        nearest = process.extractOne(first, command.verbs, scorer=fuzz.ratio, score_cutoff=60)
        hint = f"Did you mean `{nearest[0]}`?" if nearest else f"`{command.name} help` lists them."
        raise UserError(
            f"“{clipped(scrub(words[0].text if words else ''), 40)}” is not an admin action. {hint}"
        )
    return _completed(Query(command, usage.verb, tuple(words[1:] if usage.verb else words)), filters, now)


def _completed(query: Query, filters: list[tuple[str, str]], now: int) -> Query:
    """Adds its filters and its period to the query."""
    query = _with_filters(query, filters)
    command, usage = query.command, query.usage
    bounds = {key: value for key, value in filters if key in _BOUNDS}
    if not usage.takes_period:
        if bounds:
            raise UserError(f"`{command.name} {usage.verb}".strip() + "` takes no period.")
        return query
    query = _with_period(query, now)
    period = bounded(query.period, bounds.get("since"), bounds.get("until"), now)
    written = ("".join(query.period.written), *(f"{key}:{quote(value)}" for key, value in bounds.items()))
    return replace(query, period=period._replace(written=written) if period else period)


def question_query(
    command: Command, text: str, now: int, verb: str = "", options: Mapping[str, str] = {}
) -> Query:
    """Parses part of a sentence. None of its words is ever taken for an action."""
    words, filters = _tokens(text.translate(_TYPOGRAPHY))
    return _completed(Query(command, verb, tuple(words)), [*filters, *options.items()], now)


def query_of_arguments(command: Command, verb: str, arguments: Sequence[str]) -> Query:
    """Reads a command line's arguments. The shell has split them already, so each is taken as it is."""
    words, repo, rest = [], None, iter(arguments)
    for argument in rest:
        if argument.lower().startswith("repo:"):
            repo = argument[len("repo:") :] or next(rest, "")
        elif argument.strip():
            words.append(Word(argument, quoted=" " in argument))
    return Query(command, verb, tuple(words), repo)


def _with_filters(query: Query, filters: list[tuple[str, str]]) -> Query:
    options = {key: value for key, value in filters if key in _OPTIONS}
    if stray := sorted(options.keys() - set(query.usage.options)):
        raise UserError(
            f"`{stray[0]}:` belongs to `{_OPTIONS[stray[0]]}`. Put it in quotes to search for it."
        )
    repos = [value for key, value in filters if key == "repo"]
    paths, without = (tuple(value for key, value in filters if key == each) for each in ("path", "not"))
    options.pop("not", None)
    query = replace(query, paths=paths, options=options, without=without)
    if query.command is DIGEST:
        return replace(query, words=(*(Word(repo, quoted=True) for repo in repos), *query.words))
    if len(repos) > 1:
        raise UserError("Give `repo:` once.")
    return replace(query, repo=repos[0] if repos else None)


def _command(name: str) -> Command:
    slashed = "/" + name.lower().lstrip("/")
    if slashed in COMMANDS:
        return COMMANDS[slashed]
    nearest = process.extractOne(slashed, list(COMMANDS), scorer=_likeness, score_cutoff=60)
    hint = f"Did you mean `{nearest[0]}`?" if nearest else "`help` lists them."
    raise UserError(f"“{clipped(scrub(name[:MAX_COMMAND_LENGTH]), 40)}” is not a command. {hint}")


def _likeness(typed: str, name: str, **_: object) -> float:
    """A part of a name, such as `/digest`, is nearly as good as a slip."""
    is_a_part = len(typed) > 4 and typed.lstrip("/") in name
    return max(fuzz.ratio(typed, name), 80 if is_a_part else 0)


def _tokens(text: str) -> tuple[list[Word], list[tuple[str, str]]]:
    words, filters = [], []
    for token in _TOKEN.finditer(text.replace("```", " ")):
        quoted = token["bare"] is None
        value = (token["double"] or "").replace('""', '"') or token["tick"] or token["single"] or ""
        value = value if quoted else token["bare"].strip('"')
        if token["key"]:
            filters.append((token["key"].lower(), value))
        elif value.strip():
            words.append(Word(value, quoted))
    return words, filters


def _with_period(query: Query, now: int) -> Query:
    """Takes the longest period off the end, or from before a closing `in <repo>`."""
    words = query.words
    # With nothing else to ask about, `2024` is a name.
    needs_subject = (
        not query.usage.runs_bare
        and not query.paths
        and (not query.repo or query.command is KNOWS)
        and "show" not in query.options
    )
    ends = [len(words)]
    if len(words) > 3 and words[-2] == Word("in"):
        ends.append(len(words) - 2)
    for end in ends:
        for start in range(max(int(needs_subject), end - _LONGEST_PERIOD), end):
            if any(word.quoted for word in words[start:end]):
                continue
            text = " ".join(word.text for word in words[start:end])
            period = parse_period(text, now, bare_months=query.command not in (CONTRIBUTOR, KNOWS))
            if period:
                return replace(
                    query, words=words[:start] + words[end:], period=period._replace(written=(text,))
                )
    return query
