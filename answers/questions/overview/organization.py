"""An organization's repositories, and who to ask about each."""

from collections.abc import Sequence

from answers.questions.counting import tally
from answers.questions.overview.keepers import summaries_of
from answers.requests import Window
from answers.resolving.repos import match_repo
from answers.results.areas import AreaSummary, Keeper, Organization, RepoSummary
from answers.results.common import Listed
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.areas.layout import Area
from domain.git.work import is_active
from domain.months import ALL_TIME, DAY, month_end
from storage.derived.areas import AreaWork

_MAIN_AREAS = 3
_KEEPERS_ON_PAGES = 2
_LATELY = 90 * DAY


def organization(snapshot: Snapshot, scope: str | None, window: Window) -> Organization | None:
    """Returns None unless the scope stands for several repositories. An empty scope stands for all."""
    is_owner = scope is not None and scope.endswith(("/*", "/"))
    repos = snapshot.repos.all if scope is None else match_repo(snapshot, scope).found if is_owner else []
    if len(repos) < 2:
        return None
    listed = Listed.of(len(repos), window)
    shown = _liveliest_first(repos)[listed.start : listed.end]
    area_names = snapshot.reads.derived.area_names(shown)
    return Organization(
        scope=scope and f"{snapshot.repos.names.owner_spelling(scope.rpartition('/')[0])}/*",
        repos=tuple(
            RepoSummary(
                whole=_whole(snapshot, repo),
                main_areas=tuple(map(snapshot.redact, area_names[repo][:_MAIN_AREAS])),
            )
            for repo in shown
        ),
        listed=listed,
        freshness=snapshot.reach(repos),
    )


def _liveliest_first(repos: Sequence[Repo]) -> list[Repo]:
    """Sorts repositories by their latest work. Of two that are about as fresh, the larger is first."""
    newest = max(repo.newest for repo in repos)
    return sorted(
        repos,
        key=lambda repo: (
            (newest - repo.newest) // _LATELY,
            -(repo.history.size if repo.history else 0),
            repo.key,
        ),
    )


def _whole(snapshot: Snapshot, repo: Repo) -> AreaSummary:
    shares = [each for each in tally(snapshot, repo, ALL_TIME, None, None) if each.person.is_human]
    work = snapshot.reads.derived.work_at(repo.history, [""]) if repo.history else {}
    ranked = summaries_of(snapshot, repo, [AreaWork(Area("", "", ()), own) for own in work.values()])
    on_pages = sorted(
        (each for each in shares if each.card and each.person.can_be_asked),
        key=lambda each: (each.last, each.commits),
        reverse=True,
    )
    keepers = [
        Keeper(
            person=snapshot.person_ref(each.person),
            commits=each.commits,
            gone_since=None if is_active(at := month_end(each.last) - 1, repo.reference_time) else at,
        )
        for each in on_pages[:_KEEPERS_ON_PAGES]
    ]
    return AreaSummary(
        repo=repo.name,
        name=snapshot.redact(repo.name.rpartition("/")[2]),
        paths=(),
        commits=sum(each.commits for each in shares),
        keepers=ranked[0].keepers if ranked else tuple(keepers),
    )
