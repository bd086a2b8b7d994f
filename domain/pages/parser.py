"""Reads the text of a profile page into a `Page`."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from domain.pages.lists.splitting import LONGEST_ITEM, split_lists, split_run
from domain.pages.lists.vocabulary import own_words
from domain.pages.model import MAX_PAGE_BYTES, NotAPageError, Page, PageError, RepoCard
from domain.pages.sections import assign_months, read_history, read_network, read_quality, read_statistics
from domain.pages.text import clean_text
from domain.pages.values import GAP, MONTH, NUMBER, SEPARATOR, read_month, read_number, unwrap

# Raise this when the same text would give another Page or other terms, so that stored pages are read again.
PARSER_VERSION = 3

MAX_CARDS = 200
MAX_NAME_LENGTH = 200
CLOSING_SKILLS = 15  # a page ends with a list of at most this many

STATISTICS = "Overall Statistics"
NETWORK = "Your Network"
HISTORY = "Work History"
ACTIVITY = "Activity"
QUALITY = "Quality Metrics"
SKILLS = "Skills & Technologies"
END = "Repositories Contributed To"
_HEADINGS = {
    heading.lower(): heading for heading in (STATISTICS, NETWORK, HISTORY, ACTIVITY, QUALITY, SKILLS, END)
} | {"skills and technologies": SKILLS, "skills &amp; technologies": SKILLS}

_REPO = r"[\w.-]{1,100}(?:\s?/\s?[\w.-]{1,100}?){1,2}?"
_CARD = re.compile(
    rf"^(?:[-*•#]{{1,4}} )?({_REPO})\s?({MONTH})(?:{SEPARATOR}({MONTH}))?"
    rf"{SEPARATOR}({NUMBER})\s?Months?\sactive",
    re.I | re.M,
)
_CUT_CARD = re.compile(rf"[\w.-]{{1,100}}/[\w.-]{{0,100}}(?:\n.{{1,9}}|\n{MONTH}.{{0,20}}(?:\n.{{1,20}})?)?")
_LANGUAGES_LABEL = re.compile(rf"(?:Languages Used|Programming Languages){GAP}", re.I)
_SKILLS_LABEL = re.compile(rf"Technical Skills{GAP}", re.I)
_FIRST_STATISTIC = re.compile(r"feature vs|\d", re.I)


class _Lists(NamedTuple):
    languages: str
    skills: str


class _Card(NamedTuple):
    name: str
    first: str
    last: str
    active_months: int
    lists: _Lists


def parse_page(text: str) -> Page:
    """Raises `PageError` for a damaged page, and `NotAPageError` for text that is something else."""
    if len(text) > MAX_PAGE_BYTES:
        raise PageError(f"the text is too large: a page may be at most {MAX_PAGE_BYTES // 2**20} MB")
    head, sections = _divide(_lines(text))
    closing = _closing_lists(sections)
    above, name, summary = _read_heading(head)
    found = _find_cards(above) or _find_cards(sections.get(END, ""))
    if not found:
        raise PageError("the page is cut off or damaged: its repository card is missing")
    entries = read_history(sections[HISTORY])

    words = own_words([summary, *(entry.summary for entry in entries)])
    card_languages, languages = split_lists(
        [card.lists.languages for card in found], closing.languages, words
    )
    card_skills, skills = split_lists([card.lists.skills for card in found], closing.skills, words)
    cards = list(map(_repo_card, found, card_languages, card_skills))
    page = Page(
        name=name,
        summary=summary,
        cards=cards,
        statistics=read_statistics(sections[STATISTICS]),
        network=read_network(sections[NETWORK]) if NETWORK in sections else None,
        months=assign_months(entries, cards),
        quality=read_quality(sections.get(QUALITY, "")),
        # The closing list goes first: of `CMake` and `cmake`, its order puts the capitals first.
        languages=_distinct([languages, *card_languages]),
        skills=_distinct([skills, *card_skills]),
        warnings=[],
    )
    page.warnings += _broken_checks(page)
    if END not in sections:
        if len(skills) < CLOSING_SKILLS and len(page.skills) > len(_distinct([skills])):
            raise PageError("the page is cut off: the end of its closing skills list is missing")
        page.warnings.append("the page ends at its closing skills list, which may be incomplete")
    elif "\nPROFILE\n" in sections[END] and STATISTICS in sections[END]:
        page.warnings.append("the file holds more than one page, and only the first was read")
    return page


def _repo_card(card: _Card, languages: list[str], skills: list[str]) -> RepoCard:
    return RepoCard(
        name=card.name,
        first=card.first,
        last=card.last,
        active_months=card.active_months,
        languages=_distinct([languages]),
        skills=_distinct([skills]),
    )


def _lines(text: str) -> list[str]:
    lines = map(str.strip, clean_text(text).split("\n"))
    # No space but the ordinary one is printable, so most lines need no second look.
    return [
        line if line.isprintable() and "  " not in line else " ".join(line.split()) for line in lines if line
    ]


def _heading(line: str) -> str | None:
    # A lower-case line is the tail of wrapped prose.
    return None if line.islower() else _HEADINGS.get(line.strip("#*: ").lower())


def _divide(lines: list[str]) -> tuple[list[str], dict[str, str]]:
    """The lines above the statistics, and the text under each heading from there on."""
    headings = [
        (row, heading) for row, line in enumerate(lines) if len(line) < 40 and (heading := _heading(line))
    ]
    starts: dict[str, int] = {}
    for row, heading in headings:
        if starts:
            starts.setdefault(heading, row)
            if heading == END:
                break
        # A menu can name the section too, but no figures follow it there.
        elif heading == STATISTICS and _FIRST_STATISTIC.search("".join(lines[row + 1 : row + 2])):
            starts[heading] = row
    if not starts:
        raise _no_statistics(lines, {heading for _, heading in headings})
    if END not in starts and SKILLS in starts and len(lines[-1]) > 1 and END.startswith(lines[-1]):
        starts[END] = len(lines) - 1
    bounds = pairwise([*starts.values(), len(lines)])
    sections = {
        name: "\n".join(lines[start + 1 : end]) for name, (start, end) in zip(starts, bounds, strict=True)
    }
    return lines[: starts[STATISTICS]], sections


def _no_statistics(lines: list[str], headings: set[str]) -> PageError:
    if not lines:
        return PageError("the page is empty")
    text = "\n".join(lines)
    if len(headings - {ACTIVITY}) > 1 or _CUT_CARD.fullmatch(text) or _find_cards(text):
        return _cut_off([STATISTICS, *(name for name in (HISTORY, SKILLS) if name not in headings)])
    return NotAPageError(f"this is not a profile page: it has no repository card and no {STATISTICS}")


def _cut_off(missing: list[str]) -> PageError:
    return PageError(f"the page is cut off: it lacks {', '.join(missing)}. Save the whole page again")


def _closing_lists(sections: dict[str, str]) -> _Lists:
    needed = (HISTORY,) if END in sections else (HISTORY, SKILLS)
    if missing := [name for name in needed if name not in sections]:
        raise _cut_off(missing)
    lists = _read_lists(sections.get(SKILLS, ""))
    if END in sections:
        return lists
    if not lists.skills:
        raise _cut_off(["the closing list of Technical Skills"])
    return lists._replace(skills=_before_footer(lists.skills))


def _before_footer(skills: str) -> str:
    """Cuts the footer off the closing list, which is one long line, or lines in sorted order."""
    first, *rest = skills.split("\n")
    if len(first) > LONGEST_ITEM or len(split_run(first)) > 1:
        return first
    kept = [first]
    for line in rest[: CLOSING_SKILLS - 1]:
        if line < kept[-1] or not line[0].isalnum():
            break
        kept.append(line)
    return "\n".join(kept)


def _read_heading(head: list[str]) -> tuple[str, str, str]:
    """The text above the name, the name and the summary."""
    marks = [row for row, line in enumerate(head) if row and line.strip("#*: ") in ("PROFILE", "Profile")]
    if not marks:
        raise PageError("the page is cut off or damaged: the name above PROFILE is missing")
    # A menu or a skill can say Profile too, but only the heading has the same name on both sides.
    framed = [
        row for row in marks if row + 1 < len(head) and _letters(head[row - 1]) == _letters(head[row + 1])
    ]
    row = (framed or marks)[-1]
    name, below = head[row - 1], head[row + 1 :]
    if len(name) > MAX_NAME_LENGTH:
        raise PageError(f"the name above PROFILE is longer than {MAX_NAME_LENGTH} characters")
    if framed or (len(below) > 1 and len(below[0]) <= len(name) + 10):
        below = below[1:]
    return "\n".join(head[: row - 1]), name, unwrap("\n".join(below))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name[:MAX_NAME_LENGTH].casefold()))


def _find_cards(text: str) -> list[_Card]:
    if "active" not in text.lower():
        return []
    matches = list(_CARD.finditer(text))
    if len(matches) > MAX_CARDS:
        raise PageError(f"the page has more than {MAX_CARDS} repository cards")
    cards: dict[str, _Card] = {}
    ends = [match.start() for match in matches[1:]] + [len(text)]
    for match, end in zip(matches, ends, strict=False):
        name = "".join(match[1].split())
        first, last = sorted([read_month(match[2]), read_month(match[3] or match[2])])
        lists = _read_lists(text[match.end() : end])
        cards.setdefault(name.casefold(), _Card(name, first, last, read_number(match[4]), lists))
    return list(cards.values())


def _read_lists(text: str) -> _Lists:
    above, *skills = _SKILLS_LABEL.split(text, maxsplit=1)
    _, *languages = _LANGUAGES_LABEL.split(above, maxsplit=1)
    return _Lists("".join(languages).strip(), "".join(skills).strip())


def _distinct(lists: Iterable[list[str]]) -> list[str]:
    spellings: dict[str, str] = {}
    for items in lists:
        for item in items:
            spellings.setdefault(item.casefold(), item)
    return list(spellings.values())


def _broken_checks(page: Page) -> list[str]:
    totals = page.statistics
    checks = (
        ("commits", totals.commits, sum(month.commits for month in page.months)),
        ("features", totals.features, sum(month.features for month in page.months)),
        ("active months", totals.active_months, len(page.months)),
    )
    warnings = [
        f"{what}: the statistics say {stated:,}, but the work history adds up to {counted:,}"
        for what, stated, counted in checks
        if stated != counted
    ]
    if totals.feature_share is not None and (work := totals.features + totals.bugs):
        share = 100 * totals.features / work
        if abs(share - totals.feature_share) > 0.5:
            warnings.append(
                f"feature share: the statistics say {totals.feature_share}%,"
                f" but their features and bugs make {share:.0f}%"
            )
    return warnings
