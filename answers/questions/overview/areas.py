"""The map of a repository, or of one of its areas or folders."""

from collections.abc import Sequence

from answers.questions.advice.staff import folder_key
from answers.questions.counting import tally
from answers.questions.overview.keepers import summaries_of
from answers.questions.overview.organization import organization
from answers.requests import AreasRequest
from answers.resolving.paths import resolve_place
from answers.resolving.repos import require_history, resolve_repo_or_holder
from answers.results.areas import AreaMap, AreaSummary, Organization
from answers.results.assumptions import Assumption
from answers.results.common import PlaceRef
from answers.results.unresolved import Obstacle
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.areas.layout import Area
from domain.areas.splitting import MOST_AREAS
from domain.months import ALL_TIME
from storage.derived.areas import AreaWork
from storage.git.histories import History


def area_map(snapshot: Snapshot, request: AreasRequest) -> AreaMap | Organization:
    if not request.path and (several := organization(snapshot, request.repo, request.window)):
        return several
    assumptions: list[Assumption] = []
    name = request.repo or (None if request.path else snapshot.repos.all[0].address.full_name)
    repo = resolve_repo_or_holder(snapshot, name, [request.path or ""], assumptions)
    history = require_history(repo, Obstacle.NO_GIT_FOR_AREAS)
    stored, place = snapshot.reads.derived.areas_and_parts_of(repo), None
    if not request.path:
        within, chosen = None, [each for each in stored if each.area.parent is None]
    elif (named := _named(stored, request.path)) is not None:
        within, chosen = stored[named].area.name, _parts_of(stored, named)
    else:
        place = resolve_place(snapshot, repo, request.path, assumptions)
        within = place.path if place else ""
        chosen = _under(stored, within) or _entries_of(snapshot, history, within)
    authors = [
        each for each in tally(snapshot, repo, ALL_TIME, place, None) if each.commits and each.person.is_human
    ]
    return AreaMap(
        repo=repo.name,
        within=snapshot.redact(within) if within else None,
        places=(PlaceRef(repo=repo.name, path=place.path),) if place else (),
        areas=_summaries(snapshot, repo, chosen),
        total_people=len(authors),
        total_commits=sum(each.commits for each in authors),
        most_people=request.window.limit,
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


def _summaries(snapshot: Snapshot, repo: Repo, chosen: Sequence[AreaWork]) -> tuple[AreaSummary, ...]:
    """Each says whether it opens into parts."""
    parents = snapshot.reads.derived.areas_with_parts(repo)
    return tuple(
        summary.model_copy(update={"has_parts": each.area.key in parents})
        for each, summary in zip(chosen, summaries_of(snapshot, repo, chosen), strict=True)
    )


def _named(stored: Sequence[AreaWork], typed: str) -> int | None:
    """The position of the area that has that name."""
    wanted = typed.casefold().strip("/")
    return next((at for at, each in enumerate(stored) if each.area.name.casefold() == wanted), None)


def _parts_of(stored: Sequence[AreaWork], position: int) -> list[AreaWork]:
    return [each for each in stored if each.area.parent == position] or [stored[position]]


def _under(stored: Sequence[AreaWork], folder: str) -> list[AreaWork]:
    """The largest areas or parts that lie within the folder, if there are several."""

    def is_inside(area: Area) -> bool:
        return area.key != folder and all(path.startswith(folder_key(folder)) for path in area.paths)

    inside = {at for at, each in enumerate(stored) if is_inside(each.area)}
    largest = [stored[at] for at in sorted(inside) if stored[at].area.parent not in inside]
    return largest if len(largest) > 1 else []


def _entries_of(snapshot: Snapshot, history: History, path: str) -> list[AreaWork]:
    """For a place that is smaller than any area: its busiest folders and files, or the file itself."""
    start = len(folder_key(path))
    files = [row.path for row in snapshot.reads.tree(history).under(path) if row.present] or [path]
    keys = {file[: file.find("/", start) + 1] or file for file in files}
    work = snapshot.reads.derived.work_at(history, keys)
    busiest = sorted(work, key=lambda key: (-work[key]["changes"].sum(), key))[:MOST_AREAS]
    return [
        AreaWork(Area(key, key.rstrip("/").rpartition("/")[2], (key.rstrip("/"),)), work[key])
        for key in busiest
    ]
