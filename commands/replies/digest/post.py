"""A post with the highlights, and a thread with the rest. Both keep to their number of words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from more_itertools import peekable

from answers.requests import ChangeQuestion, ChangesRequest, DigestRequest
from answers.results.digest import Digest
from commands.language.follow_ups import Previous
from commands.replies.buttons import button
from commands.replies.digest.drafts import (
    Item,
    by_area,
    first_lines_left,
    generated_lines,
    in_order_shown,
    items_of,
    reverts_line,
    sections_of,
    untold_repos,
)
from commands.replies.digest.opening import comparison_sentence, newcomers_sentence, opening, totals_sentence
from commands.replies.notes import source_notes, uncredited_notes
from commands.replies.plain_text import word_count
from commands.replies.reply import Chart, Credit, Reply, Section
from commands.requests.layout import Layout, Medium
from domain.months import ALL_TIME, month_of
from domain.phrases import counted, joined

# A little under 200 and 600, for the words of a button or a closing note.
_POST_WORDS, _ALL_WORDS = 194, 590
_LENGTHS = (150, 110, 90)  # of a line, in characters. Lines are shortened before any is dropped
_SHORTEST, _FEWEST_LINES = 60, 6
_LINES_IN_A_POST, _LINES_IN_A_THREAD, _LINES_IN_BRIEF = 12, 24, 3
_NEWCOMERS_IN_A_POST, _NEWCOMERS_IN_A_THREAD = 3, 15
_GENERATED_IN_A_THREAD = 3
_MOST_REPO_NAMES = 20


class DigestPost(NamedTuple):
    post: Reply
    thread: Reply | None  # None where all of it fits in the post


def digest_reply(digest: Digest, layout: Layout) -> Reply:
    period = ALL_TIME if digest.release else digest.period
    again = DigestRequest(digest.scopes, period, digest.path, digest.team, digest.release)
    if layout.medium is Medium.BRIEF:
        reply = _post(digest, items_of(digest)[:_LINES_IN_BRIEF], _LENGTHS[-1])
        reply.paging = [button("Whole digest", again)] if digest.repos else []
        return reply
    reply, thread = digest_post(digest)
    reply.people = [Credit(each.person, each.commits, each.reviews) for each in digest.people]
    reply.themes, reply.share = digest.themes, button("Share in channel", again)
    reply.sequel = Previous(reply.share.command, None)
    if thread and layout.medium is not Medium.MESSAGE:
        return _joined(reply, thread)
    if thread and layout.offset:
        return replace(thread, title=reply.title, paging=[button("Highlights", again, replaces=True)])
    if thread:
        label = "By area" if len(digest.repos) == 1 else "The rest"
        reply.paging = [button(label, again, replaces=True)._replace(offset=1)]
        reply.sequel = Previous(reply.share.command, 1)
    if len(digest.repos) == 1 and digest.freshness.histories and not (digest.team or digest.release):
        changes = ChangesRequest(ChangeQuestion.CHANGES, "", digest.repos[0].repo, digest.path, period)
        reply.paging.append(button("All changes", changes))
    return reply


def digest_post(digest: Digest) -> DigestPost:
    if not digest.repos:
        return DigestPost(opening(digest), None)
    items = items_of(digest)
    count, post = next(
        (each for each in _posts(digest, items) if word_count(each[1]) <= _POST_WORDS),
        (1, _post(digest, items[:1], _SHORTEST)),
    )
    threads = peekable(_threads(digest, items, count))
    whole = _joined(post, threads.peek())
    for thread in threads:
        if word_count(post) + word_count(thread) <= _ALL_WORDS:
            break
    return (
        DigestPost(whole, None)
        if word_count(whole) <= _POST_WORDS and count >= len(digest.repos)
        else DigestPost(post, thread)
    )


def _posts(digest: Digest, items: list[Item]) -> Iterator[tuple[int, Reply]]:
    """Yields drafts of the post, each with its number of lines, the fullest first."""
    most = min(len(items), _LINES_IN_A_POST)
    sizes = [(most, length) for length in _LENGTHS] + [
        (count, _LENGTHS[-1]) for count in range(most - 1, _FEWEST_LINES - 1, -1)
    ]
    sizes += [(count, _SHORTEST) for count in range(min(most, _FEWEST_LINES), 0, -1)]
    generated = generated_lines(digest) if len(digest.repos) == 1 else []
    for count, length in sizes:
        post = _post(digest, items[:count], length)
        post.lead += generated
        yield count, post


def _post(digest: Digest, items: list[Item], length: int) -> Reply:
    reply, shown = opening(digest), in_order_shown(digest, items)
    if not digest.repos:
        return reply
    closing = joined(" ", totals_sentence(digest), newcomers_sentence(digest, 0, _NEWCOMERS_IN_A_POST))
    lines = [line for line in (untold_repos(digest, len(items), 0), [closing]) if any(line)]
    reply.sections = [*sections_of(digest, shown, length), *([Section(lines)] if lines else [])]
    reply.highlights = [told for item in shown for told in item.told()]
    return reply


def _threads(digest: Digest, items: list[Item], in_the_post: int) -> Iterator[Reply]:
    """Yields drafts of the thread, the fullest first."""
    length, firsts = _LENGTHS[-1], first_lines_left(digest, in_the_post)
    generated = generated_lines(digest)[:_GENERATED_IN_A_THREAD] if len(digest.repos) > 1 else []
    closing = joined(
        " ",
        newcomers_sentence(digest, _NEWCOMERS_IN_A_POST, _NEWCOMERS_IN_A_THREAD),
        f"{counted(digest.reviews, 'review')}." if digest.reviews else "",
        comparison_sentence(digest),
    )
    for most in range(_LINES_IN_A_THREAD, 0, -1):
        shown = in_order_shown(digest, items[in_the_post:][:most], in_the_post)
        thread = Reply("", sections=sections_of(digest, shown, length, in_the_post))
        thread.highlights = [told for item in shown[:firsts] for told in item.told()]
        if len(digest.repos) == 1:
            thread.sections += by_area(digest.repos[0], most - len(shown), length)
        untold = untold_repos(digest, in_the_post + len(shown), _MOST_REPO_NAMES)
        if lines := [
            line for line in (untold, reverts_line(digest, length), *generated, [closing]) if any(line)
        ]:
            thread.sections.append(Section(lines))
        if digest.period.month:
            thread.chart = Chart(
                "Commits by month", [(month_of(each.since), each.commits) for each in digest.trend]
            )
        thread.notes = uncredited_notes(digest.uncredited) + source_notes(digest.freshness)
        yield thread


def _joined(post: Reply, thread: Reply) -> Reply:
    return replace(
        post,
        sections=[*post.sections, *thread.sections],
        chart=thread.chart,
        notes=thread.notes,
        highlights=[*post.highlights, *thread.highlights],
    )
