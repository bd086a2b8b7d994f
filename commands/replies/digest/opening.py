"""A digest's title and totals."""

from collections.abc import Sequence

from answers.results.digest import Digest, Totals
from commands.replies.evidence import capitalized
from commands.replies.notes import assumption_lines
from commands.replies.reply import Reply
from domain.months import Period, month_of
from domain.phrases import counted, day_name, joined, listed, month_name
from domain.repositories import EVERYTHING


def scope_name(scopes: Sequence[str], excluded: Sequence[str], path: str | None, team: str | None) -> str:
    name = "all repositories" if EVERYTHING in scopes else listed(scopes, 4) or "no repository"
    place = joined(" of ", path, f"{name} except {listed(excluded, 4)}" if excluded else name)
    return joined(", by team ", place, team)


def period_name(period: Period) -> str:
    """Such as "May 2025" or "the last 90 days"."""
    if month := period.month:
        return month_name(month)
    word, _, rest = period.label.partition(" ")
    return rest if word in ("in", "on", "from") else period.label


def opening(digest: Digest) -> Reply:
    name = scope_name(digest.scopes, digest.excluded, digest.path, digest.team)
    when = (
        f"What is new in {digest.release} of"
        if digest.release
        else f"{capitalized(period_name(digest.period))} in"
    )
    reply = Reply(f"{when} {name}", lead=assumption_lines(digest.assumptions), subject=name)
    reply.total_commits, reply.total_people = digest.trend[-1].commits, digest.trend[-1].people
    reply.lead += [] if digest.repos else [[_nothing_to_tell(digest)]]
    return reply


def _nothing_to_tell(digest: Digest) -> str:
    when = period_name(digest.period)
    if not digest.newest:
        return f"There is no data for {when}: no source gives these repositories."
    end = month_name(month_of(digest.newest)) if digest.period.is_whole_months else day_name(digest.newest)
    reach = f"The data reaches {end}."
    if stale := digest.stale:
        since = f" since {day_name(stale.read_at)}" if stale.read_at else ""
        return f"A source could not be refreshed{since}, so work in {when} may be missing. {reach}"
    by_robots = digest.uncredited.by_robots
    bots = f", apart from {counted(by_robots, 'commit')} by bots" if by_robots else ""
    return f"I know of no commits in {when}{bots}. {reach}"


def totals_sentence(digest: Digest) -> str:
    repos = sum(each.repo is not None and each.commits > 0 for each in digest.repos)
    is_of_one = len(digest.scopes) == 1 and digest.scopes[0] == digest.repos[0].repo
    totals = joined(
        " in ", _amount(digest.trend[-1]), counted(repos, "repository") if repos and not is_of_one else ""
    )
    stale = "A source could not be refreshed, so some work may be missing." if digest.stale else ""
    return joined(
        " ", f"{totals}{'' if digest.has_ended else ' so far'}." if digest.trend[-1].commits else "", stale
    )


def comparison_sentence(digest: Digest) -> str:
    if len(digest.trend) < 2:
        return ""
    before = digest.trend[-2]
    when = month_name(month_of(before.since)) if digest.period.month else "The same time before"
    return f"{when} had {_amount(before) if before.commits else 'none'}."


def newcomers_sentence(digest: Digest, start: int, end: int) -> str:
    """Names the newcomers from position `start` up to `end`."""
    names = [each.name for each in digest.newcomers[start:end]]
    more = [f"{digest.total_newcomers - end:,} more"] if digest.total_newcomers > end else []
    opening = "The other first commits were by" if start else "First commits by"
    return f"{opening} {listed([*names, *more])}." if names else ""


def _amount(totals: Totals) -> str:
    return f"{counted(totals.commits, 'commit')} by {counted(totals.people, 'person')}"
