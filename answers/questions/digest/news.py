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
        """A large release, then notices, then any other news, and among those the busiest."""
        size = max((each.size for each in releases.get(repo, ())), default=0) if repo else 0
        kind = min(
            (each.kind for each in changes.get(repo, ())),
            default=ChangeKind.OTHER if repo in on_pages else ChangeKind.UPKEEP,
        )
        tier = (
            -int(size)
            if size >= MINOR_RELEASE
            else kind
            if kind.is_a_notice
            else ChangeKind.FEATURE
            if size or kind <= ChangeKind.OTHER
            else ChangeKind.UPKEEP
        )
        return repo is None, tier, -found.by_repo[repo].total(), repo.key if repo else ""

    repos = sorted({*found.by_repo, *releases, *changes}, key=rank)
    candidates_among = candidates_by_area if len(repos) == 1 else leading_candidates
    candidates = {repo: candidates_among(changes.get(repo, [])) for repo in repos[:_MOST_TOLD]}
    loader = ChangeLoader(snapshot, [each for own in candidates.values() for each in own])
    news = []
    for repo in repos:
        own = RepoNews(
            repo=repo.name if repo else None,
            commits=found.by_repo[repo].total(),
        )
        if repo in candidates:
            editor = Editor(loader, candidates[repo])
            told = {
                "release": _release(snapshot, repo, releases[repo]) if repo and repo in releases else None,
                "highlights": (*editor.highlights(), *on_pages.get(repo, ())),
                "areas": tuple(_areas(snapshot, found, repo, editor))
                if repo and len(repos) == 1
                else tuple(editor.areas([], {})),
                "reverts": tuple(editor.reverts()),
            }
            own = own.model_copy(update=told)
            own = own.model_copy(update={"generated": snapshot.generated(digest_brief(own))})
        news.append(own)
    return news


def _areas(snapshot: Snapshot, found: Survey, repo: Repo, editor: Editor) -> list[AreaNews]:
    names = [snapshot.redact(each.area.name) for each in snapshot.reads.derived.areas_of([repo])[repo]]
    return editor.areas(names, {area: count for (_, area), count in found.by_area.items()})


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
