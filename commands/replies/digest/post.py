"""A post that leads with a few themes, and a thread with the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from more_itertools import sliced

from answers.questions.digest.digest import LEADING_THEMES
from answers.requests import DigestRequest
from answers.results.digest import Digest, Participant, RepoActivity
from commands.replies.buttons import button, page_of
from commands.replies.digest.opening import opening
from commands.replies.digest.sections import (
    MOST_NAMES,
    by_repo,
    events,
    on_pages_in,
    page_sections,
    person_key,
    theme_keys,
    theme_section,
    untold,
)
from commands.replies.notes import source_notes, uncredited_notes
from commands.replies.reply import Chart, Credit, Line, Reply, Section, bold
from commands.replies.themes.summaries import rest_phrase
from commands.requests.layout import Layout, Room
from domain.months import month_of
from domain.phrases import joined, listed

_THEMES_IN_BRIEF = 3
# What fits in one of the thread's messages.
_THEMES_A_PART, _PAGES_A_PART, _NAMES_A_LINE, _LINES_A_PART = 6, 12, 25, 6


class ThreadPart(NamedTuple):
    sections: list[Section]
    tells: list[str]  # a key for each theme and person in it, which stays the same when the data changes


class DigestPost(NamedTuple):
    post: Reply
    tells: list[str]
    has_thread: bool


def digest_reply(digest: Digest, layout: Layout) -> Reply:
    again = DigestRequest(digest.scopes, digest.period, digest.path)
    if layout.room is Room.BRIEF:
        reply = opening(digest)
        themes = [theme_section(digest, theme, clauses=1) for theme in digest.story.themes[:_THEMES_IN_BRIEF]]
        reply.sections = (themes or page_sections(on_pages_in(digest)[:_THEMES_IN_BRIEF])) + events(digest)
        reply.paging = [button("Whole digest", again)] if digest.repos else []
        return reply
    reply, told, _ = digest_post(digest)
    commits, reviews = dict(digest.people), dict(digest.reviewers)
    reply.people = [Credit(each, commits.get(each, 0), reviews.get(each, 0)) for each in commits | reviews][
        : layout.limit
    ]
    reply.themes = digest.story.themes
    thread = [part.sections for part in thread_parts(digest, set(told))]
    if layout.is_terminal:
        reply.sections += [section for sections in thread for section in sections]
        return reply
    [page] = page_of([reply.sections, *thread], layout._replace(limit=1), reply, again)
    if page is not reply.sections:
        reply.lead, reply.chart, reply.sections = [], None, page
    elif thread:
        reply.paging = [reply.paging[0]._replace(label="The rest")]
        reply.notes.pop()
    return reply


def digest_post(digest: Digest) -> DigestPost:
    reply = opening(digest)
    if not digest.repos:
        return DigestPost(reply, [], False)
    reply.total_commits, reply.total_people = digest.trend[-1].commits, digest.trend[-1].people
    if digest.period.month:
        reply.chart = Chart(
            "Commits by month", [(month_of(each.since), each.commits) for each in digest.trend]
        )
    themes = digest.story.themes[:LEADING_THEMES]
    reply.sections = [theme_section(digest, theme) for theme in themes]
    told = [key for theme in themes for key in theme_keys(theme)]
    on_pages = on_pages_in(digest)[: MOST_NAMES - len(themes)]
    reply.sections += page_sections(on_pages) + events(digest)
    told += [person_key(repo.repo, person.id) for repo, person in on_pages]
    others = untold(digest, set(told))
    if (
        is_whole := len(digest.story.themes) == len(themes)
        and len(others) <= MOST_NAMES
        and not any(person.prose for _, person in others)
    ):
        reply.sections += [section for part in _name_parts(others) for section in part.sections]
        told += [person_key(repo.repo, person.id) for repo, person in others]
    if rest := rest_phrase(digest.story.smaller + digest.ungrouped, digest.story.upkeep):
        reply.notes.append(f"Outside the themes: {rest}.")
    if digest.freshness.histories:
        reply.notes.append("Only default branches count.")
    reply.notes += uncredited_notes(digest.uncredited) + source_notes(digest.freshness)
    return DigestPost(reply, told, not is_whole)


def thread_parts(digest: Digest, told: set[str]) -> list[ThreadPart]:
    """The themes that have not been told, and then everybody who has not been named."""
    themes = [theme for theme in digest.story.themes if theme_keys(theme)[0] not in told]
    parts = [
        ThreadPart(
            [theme_section(digest, theme, clauses=2, with_purpose=False) for theme in some],
            [key for theme in some for key in theme_keys(theme)],
        )
        for some in sliced(themes, _THEMES_A_PART)
    ]
    others = untold(digest, told.union(*(part.tells for part in parts)))
    for some_people in sliced([pair for pair in others if pair[1].prose is not None], _PAGES_A_PART):
        parts.append(
            ThreadPart(
                page_sections(some_people), [person_key(repo.repo, each.id) for repo, each in some_people]
            )
        )
    return parts + list(_name_parts([pair for pair in others if pair[1].prose is None]))


def _name_parts(people: Sequence[tuple[RepoActivity, Participant]]) -> Iterator[ThreadPart]:
    lines = [(repo.repo, some) for repo, own in by_repo(people) for some in sliced(own, _NAMES_A_LINE)]
    for some_lines in sliced(lines, _LINES_A_PART):
        bullets: list[Line] = [
            [joined(": ", repo, listed([each.name for each in own]))] for repo, own in some_lines
        ]
        keys = [person_key(repo, each.id) for repo, own in some_lines for each in own]
        yield ThreadPart([Section([[bold("Also took part")]], bullets)], keys)
