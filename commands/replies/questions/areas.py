"""Words the map of a repository, and that of an organization."""

from collections.abc import Iterable, Sequence

from more_itertools import interleave_longest, unique_everseen

from answers.requests import AreasRequest, WorkedOnRequest
from answers.results.areas import AreaMap, AreaSummary, Keeper, Organization, RepoSummary
from commands.replies.buttons import add_paging, button
from commands.replies.notes import assumption_lines, warnings_about
from commands.replies.reply import Credit, Line, Reply, Section, TextRun, bold, code
from domain.months import month_of
from domain.phrases import counted, joined, listed, month_name

_NAMED = 2
_MOST_BUTTONS = 8
_NO_AREAS = "It has no files that people have written."


def area_map_reply(result: AreaMap, request: AreasRequest) -> Reply:
    reply = Reply(
        f"Who to ask about what in {joined(' of ', result.within, result.repo)}",
        lead=assumption_lines(result.assumptions),
        sections=[Section([[*area_line(area), *_where(area)] for area in result.areas] or [[_NO_AREAS]])],
        details=[Section([[bold("By files")]], [_paths_line(area) for area in result.areas])]
        if result.areas
        else [],
        notes=warnings_about(result.freshness),
        choices=[
            button(area.name, AreasRequest(result.repo, area.name)) for area in result.areas if area.has_parts
        ][:_MOST_BUTTONS],
        paging=[button("Who worked on it", WorkedOnRequest(result.repo))],
        share=button("Share in channel", AreasRequest(result.repo, request.path)),
        subject=result.repo,
        people=_credits(area.keepers for area in result.areas)[: result.most_people],
        total_people=result.total_people,
        total_commits=result.total_commits,
    )
    if result.within:
        reply.paging.insert(0, button("All areas", AreasRequest(result.repo)))
    return reply


def organization_reply(result: Organization) -> Reply:
    scope = result.scope or "all repositories"
    reply = Reply(
        f"Who to ask in {scope}",
        lead=[[f"{counted(result.listed.total, 'repository')}, the liveliest first."]],
        sections=[Section(list(map(_repo_line, result.repos)))],
        choices=[button(each.whole.repo, WorkedOnRequest(each.whole.repo)) for each in result.repos][
            :_MOST_BUTTONS
        ],
        subject=scope,
        people=_credits(each.whole.keepers for each in result.repos)[: result.listed.limit],
        total_people=len(_credits(each.whole.keepers for each in result.repos)),
        total_commits=sum(each.whole.commits for each in result.repos),
    )
    add_paging(reply, result.listed, AreasRequest(result.scope))
    reply.notes += warnings_about(result.freshness)
    return reply


def area_line(area: AreaSummary) -> Line:
    return [bold(f"{area.name}: "), *_names(area.keepers)]


def _names(keepers: Sequence[Keeper]) -> Line:
    """Where everybody has gone, one name is enough."""
    if not keepers:
        return ["nobody whom I can name"]
    if gone_since := keepers[0].gone_since:
        return [*_name(keepers[0]), f", until {month_name(month_of(gone_since))}"]
    return [run for each in keepers[:_NAMED] for run in (", ", *_name(each))][1:]


def _name(keeper: Keeper) -> Line:
    marks = joined(", ", "contact" if keeper.is_contact else "", "away" if keeper.person.away_until else "")
    return [TextRun(keeper.person.name, member=keeper.person.member), f" ({marks})" if marks else ""]


def _where(area: AreaSummary) -> Line:
    """Names the area's busiest place, unless that is the area's own name."""
    if not area.paths or area.paths[0] == area.name:
        return []
    return [" (", code(area.paths[0]), ", …)" if area.paths[1:] else ")"]


def _paths_line(area: AreaSummary) -> Line:
    return [f"{area.name}, {counted(area.commits, 'commit')}: {', '.join(area.paths)}"]


def _repo_line(summary: RepoSummary) -> Line:
    areas = f" ({listed(summary.main_areas)})" if len(summary.main_areas) > 1 else ""
    return [bold(summary.whole.repo), f"{areas}: ", *_names(summary.whole.keepers)]


def _credits(lists: Iterable[Sequence[Keeper]]) -> list[Credit]:
    """Takes each list's first person, then each one's second. Each has the commits to their first area."""
    keepers = unique_everseen(interleave_longest(*lists), key=lambda each: each.person.id)
    return [Credit(each.person, each.commits) for each in keepers]
