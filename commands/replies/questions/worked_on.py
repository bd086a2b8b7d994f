"""Words `/who-worked-on`: a line for each person, and then who to ask about each area."""

from dataclasses import replace

from answers.requests import AreasRequest, DigestRequest, WorkedOnRequest
from answers.results.worked_on import RECENT_DAYS, WorkedOn, Worker
from commands.replies.buttons import add_paging, button, profile_button
from commands.replies.evidence import commit_line, gist, link_to, name_of, subject_of
from commands.replies.notes import assumption_lines, source_notes, uncredited_notes, warnings_about
from commands.replies.plain_text import word_count
from commands.replies.questions.areas import area_line
from commands.replies.reply import Credit, Line, Reply, Section, bold
from domain.months import month_of, month_period
from domain.phrases import clipped, counted, day_name, joined, month_name, month_span, short_month

_MOST_WORDS = 200
_FEWEST_AREAS = 3
_QUOTED_CHARACTERS = 450  # for all the people together
_SHORTEST_QUOTE = 45
_LENGTH_OF_A_MONTH = 120


def worked_on_reply(result: WorkedOn) -> Reply:
    quote_length = max(_SHORTEST_QUOTE, _QUOTED_CHARACTERS // (len(result.workers) or 1))
    people = Section([_worker_line(result, worker, quote_length) for worker in result.workers])
    reply = Reply(
        f"Who worked on {joined(' in ', result.path, result.repo)}",
        lead=[*assumption_lines(result.assumptions), [_totals(result)]],
        sections=[people] if result.workers else [],
        details=[
            *map(_details, result.workers),
            Section([[note] for note in source_notes(result.freshness)[:1]]),
        ],
        choices=[profile_button(worker.person) for worker in result.workers],
        subject=result.repo,
        people=[Credit(worker.person, worker.commits, worker.reviews) for worker in result.workers],
        total_people=result.total_people,
        total_commits=result.total_commits,
    )
    add_paging(reply, result.listed, WorkedOnRequest(result.repo, result.path, result.period))
    if any(_recent(result, worker) for worker in result.workers):
        reply.notes.append(f"Recent: the {RECENT_DAYS} days to {day_name(result.newest)}.")
    if result.has_part_months_from_pages:
        reply.notes.append("Pages count by whole months.")
    reply.notes += warnings_about(result.freshness) + uncredited_notes(result.uncredited)
    if len(result.areas) > 1 and not result.listed.start:
        _add_areas(reply, result)
    return reply


def _add_areas(reply: Reply, result: WorkedOn) -> None:
    """Adds as many areas as there are words left for."""
    section = Section([[bold("Who to ask now")], *(area_line(area) for area in result.areas if area.keepers)])
    reply.sections.append(section)
    while word_count(reply) > _MOST_WORDS and len(section.lines) > 1 + _FEWEST_AREAS:
        section.lines.pop()
    reply.details.insert(0, replace(section, lines=[[bold("All areas")], *map(area_line, result.areas)]))
    latest = DigestRequest((result.repo,), month_period(month_of(result.newest)))
    reply.paging += [button("All areas", AreasRequest(result.repo)), button("Latest month", latest)]


def _totals(result: WorkedOn) -> str:
    period = result.period
    others = f" {result.only_co_authored:,} more only co-authored." if result.only_co_authored else ""
    if result.months is None:
        return f"{joined(' ', 'No commits by people', period.label)}.{others}"
    when = f" {period.label}" if period else f", {month_span(*result.months)}"
    return (
        f"{counted(result.total_commits, 'commit')} by "
        f"{counted(result.total_people, 'person')}{when}.{others}"
    )


def _worker_line(result: WorkedOn, worker: Worker, quote_length: int) -> Line:
    amount = (
        counted(worker.commits, "commit")
        if worker.commits or not worker.co_authored
        else f"{worker.co_authored:,} co-authored"
    )
    when = _recent(result, worker) or ("" if result.period else _last(worker))
    start: Line = [name_of(worker.person), f": {joined(', ', amount, when)}"]
    # Where there is one area, its name says nothing of anybody.
    if worker.areas and (result.period or len(result.areas) > 1):
        return [*start, f" ({', '.join(worker.areas)})"]
    if worker.evidence:
        commit = worker.evidence[0]
        return [*start, f". “{clipped(subject_of(commit), quote_length)}” (", link_to(commit), ")"]
    # Where few people are listed, there is room for more of their months.
    months = worker.from_page[: max(1, quote_length // _LENGTH_OF_A_MONTH)]
    gists = [gist(each.text, quote_length // len(months)) for each in months]
    return [*start, f". {' '.join(gists)}"] if gists else start


def _recent(result: WorkedOn, worker: Worker) -> str:
    if result.period or not worker.recent_commits:
        return ""
    return (
        "all recent" if 1 < worker.commits == worker.recent_commits else f"{worker.recent_commits:,} recent"
    )


def _last(worker: Worker) -> str:
    word = "in" if worker.first == worker.last else "until" if worker.has_gone else "last in"
    return f"{word} {month_name(worker.last)}"


def _details(worker: Worker) -> Section:
    amounts = joined(
        ", ",
        f"{worker.co_authored:,} co-authored" if worker.co_authored else "",
        counted(worker.reviews, "review") if worker.reviews else "",
    )
    on_pages: list[Line] = [
        [joined(": ", each.month and short_month(each.month), gist(each.text))] for each in worker.from_page
    ]
    return Section(
        [[name_of(worker.person), f": {joined('; ', month_span(worker.first, worker.last), amounts)}"]],
        [*map(commit_line, worker.evidence), *on_pages],
    )
