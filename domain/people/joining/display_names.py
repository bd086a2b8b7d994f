"""Chooses, among a person's spellings, the name that their colleagues know."""

from collections import Counter
from enum import IntEnum, auto

from domain.people.joining.clues import Alias, Clues, given_name_first
from domain.people.model import Kind

UNKNOWN_AUTHOR = "Unknown author"
_CLUTTER = frozenset(",([<\x1b\ufffd")
_CLEAR_MAJORITY = 2 / 3


class _Source(IntEnum):
    COMMITS = auto()
    MAPPED_ADDRESS = auto()  # a .mailmap entry that maps only the address leaves the commit's name
    FORGE = auto()
    MAILMAP = auto()


def display_name(positions: list[int], clues: Clues) -> str:
    if len(positions) == 1 and len(own := clues.aliases[positions[0]]) == 1:
        return _shown(own[0]) or UNKNOWN_AUTHOR
    commits: Counter[str] = Counter()
    candidates: list[tuple[_Source, Alias]] = []
    for member in positions:
        own, identity = clues.aliases[member], clues.identities[member]
        for alias in own[1:] or own:
            commits[alias.name] += sum(sighting.commits for sighting in identity.sightings)
            candidates.append((_Source.FORGE if identity.is_account else _source_of(alias, own), alias))
    if all(clues.kinds[member] is Kind.AI for member in positions):
        # The tool's own name, without a model's.
        return min((_shown(alias) for _, alias in candidates), key=len) or UNKNOWN_AUTHOR

    def merit(candidate: tuple[_Source, Alias]) -> tuple[int, ...]:
        source, alias = candidate
        name = alias.name
        return (
            source is _Source.MAILMAP,
            bool(_shown(alias)),
            # Neither an address, nor a login, nor initials.
            bool(alias.words) and "@" not in name,
            alias.full_name is not None and not alias.handle,
            alias.has_full_name,
            source is _Source.FORGE and _is_a_name(alias),
            _CLUTTER.isdisjoint(name) and " via " not in name,
            commits[name] >= _CLEAR_MAJORITY * commits.total() > 0 and _is_a_name(alias),
            source is _Source.MAPPED_ADDRESS,
            not name.islower() and not name.isupper(),
            commits[name],
            not name.isascii(),
        )

    return _shown(max(candidates, key=merit)[1]) or UNKNOWN_AUTHOR


def _source_of(alias: Alias, aliases: list[Alias]) -> _Source:
    own, *mapped = aliases
    if not mapped:
        return _Source.COMMITS
    return _Source.MAPPED_ADDRESS if alias.name == own.name else _Source.MAILMAP


def _is_a_name(alias: Alias) -> bool:
    return not alias.handle or alias.is_capitalised_word


def _shown(alias: Alias) -> str:
    """The name as spelled, without any address in it; else the login or mailbox."""
    name = alias.name
    if "@" in name:
        words = name.split()
        mailbox = words[0].partition("@")[0].strip("<\"'(")
        name = " ".join(word for word in words if "@" not in word) or mailbox
    return given_name_first(name) or alias.mailbox
