"""Each repository's news, the most consequential first."""

from collections.abc import Mapping, Sequence

from answers.briefs import digest_brief
from answers.questions.digest.changes import ChangeLoader, TimelineChange, changes_in
from answers.questions.digest.highlights import Editor, candidates_by_area, leading_candidates
from answers.questions.digest.survey import Survey
from answers.results.digest import AreaNews, Highlight, ReleaseNews, RepoNews
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.highlights.kinds import ChangeKind
from domain.highlights.releases import MINOR_RELEASE, Release

_MOST_TOLD = 36  # repositories. No digest has words for more


def news_of(
    snapshot: Snapshot,
    found: Survey,
    releases: Mapping[Repo, Sequence[Release]],
    on_pages: Mapping[Repo | None, Sequence[Highlight]],
) -> list[RepoNews]:
    by_history = changes_in(found.rows)
    changes: dict[Repo | None, list[TimelineChange]] = {
        snapshot.repos.by_history[id_]: own for id_, own in by_history.items()
    }

    def rank(repo: Repo | None) -> tuple[bool, int, int, str]:
        own_releases = releases.get(repo, ()) if repo else ()
        kinds = [each.kind for each in changes.get(repo, ())]
        tier = _tier(
            own_releases, min(kinds, default=ChangeKind.OTHER if repo in on_pages else ChangeKind.UPKEEP)
        )
        return repo is None, tier, -found.by_repo[repo].total(), repo.key if repo else ""

    repos = sorted({*found.by_repo, *releases, *changes}, key=rank)
    candidates_among = candidates_by_area if len(repos) == 1 else leading_candidates
    candidates = {repo: candidates_among(changes.get(repo, [])) for repo in repos[:_MOST_TOLD]}
    loader = ChangeLoader(snapshot, [each for own in candidates.values() for each in own])
    news = []
    for repo in repos:
        own = RepoNews(repo=repo.name if repo else None, commits=found.by_repo[repo].total())
        if repo in candidates:
            editor = Editor(loader, candidates[repo])
            # The editor tells each change once, so highlights take theirs before the areas do.
            told = {
                "release": _release(snapshot, repo, releases[repo]) if repo and repo in releases else None,
                "highlights": (*editor.highlights(), *on_pages.get(repo, ())),
                "areas": _areas(snapshot, found, repo if len(repos) == 1 else None, editor),
                "reverts": tuple(editor.reverts()),
            }
            own = own.model_copy(update=told)
            own = own.model_copy(update={"generated": snapshot.generated(digest_brief(own))})
        news.append(own)
    return news


def _tier(releases: Sequence[Release], weightiest: ChangeKind) -> int:
    """Sorts a large release first, then notices, then any other news, and mere upkeep last."""
    size = max((each.size for each in releases), default=0)
    if size >= MINOR_RELEASE:
        return -int(size)
    if weightiest.is_a_notice:
        return weightiest
    return ChangeKind.FEATURE if size or weightiest <= ChangeKind.OTHER else ChangeKind.UPKEEP


def _areas(snapshot: Snapshot, found: Survey, only_repo: Repo | None, editor: Editor) -> tuple[AreaNews, ...]:
    """Areas have names and counts only in a digest of one repository."""
    if only_repo is None:
        return tuple(editor.areas([], {}))
    names = snapshot.reads.derived.area_names([only_repo])[only_repo]
    commits = {area: count for (_, area), count in found.by_area.items()}
    return tuple(editor.areas(list(map(snapshot.redact, names)), commits))


def _release(snapshot: Snapshot, repo: Repo, releases: Sequence[Release]) -> ReleaseNews:
    """A tag comes before a version that was only set. Of two that are as large, the later leads."""
    largest, *others = sorted(
        releases, key=lambda each: (each.is_tag, each.size, each.at, each.name), reverse=True
    )
    notes = snapshot.reads.derived.notes_of_release(repo, largest.name).values()
    commit = snapshot.reads.commits_by_id([largest.commit_id]).get(largest.commit_id)
    return ReleaseNews(
        name=snapshot.redact(largest.name),
        at=largest.at,
        is_tag=largest.is_tag,
        summary=next((snapshot.redact(each.text) for each in notes if each.kind is ChangeKind.RELEASE), None),
        commit=snapshot.cite(commit) if commit and snapshot.can_cite(commit) else None,
        others=tuple(snapshot.redact(each.name) for each in others if each.is_tag == largest.is_tag),
    )
