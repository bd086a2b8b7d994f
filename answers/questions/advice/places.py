"""Who to ask about a repository, a path, or the files that a message was traced to."""

from collections import defaultdict

from answers.questions.advice.path_experts import commits_to_paths, path_experts
from answers.questions.advice.reviews import beside_reviews, owners_of_place
from answers.questions.advice.wanted import Wanted
from answers.questions.counting import last_commits
from answers.ranking.path_candidates import PathCandidates, place_candidates
from answers.ranking.paths import path_features, rank_experts
from answers.ranking.weights import is_active
from answers.requests import KnowsRequest
from answers.resolving.paths import resolve_place
from answers.resolving.repos import require_history, resolve_repo_or_holder
from answers.resolving.tags import commits_between_tags
from answers.results.advice import Clue, Expert, LastActive, LinesWritten, PlaceAdvice
from answers.results.assumptions import Assumption, NoBlame, UnnamedLines
from answers.results.common import Listed
from answers.results.unresolved import Obstacle
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from answers.tracing.leads import Lead
from answers.tracing.trace import Trace
from storage.git.activity import CommitRow
from storage.git.histories import History

_EXAMPLES = 2
_Blamed = dict[Person, dict[CommitRow, int]]


def about_place(
    snapshot: Snapshot, request: KnowsRequest, wanted: Wanted, assumptions: list[Assumption]
) -> PlaceAdvice:
    repo = resolve_repo_or_holder(snapshot, request.repo, [request.path or ""], assumptions)
    place = resolve_place(snapshot, repo, request.path, assumptions)
    return about_leads(
        snapshot, request, Trace(Clue.PATH, [Lead(repo, place.path if place else "")]), wanted, assumptions
    )


def about_leads(
    snapshot: Snapshot, request: KnowsRequest, traced: Trace, wanted: Wanted, assumptions: list[Assumption]
) -> PlaceAdvice:
    """Those who wrote the lines, then those who know the first place, then those who know the others."""
    first, repo = traced.leads[0], traced.leads[0].repo
    history = require_history(repo, Obstacle.NO_GIT_FOR_ADVICE)
    tagged = commits_between_tags(snapshot, repo, request.period, assumptions)
    blamed: _Blamed = {}
    if traced.clue in (Clue.LINES, Clue.DEFINITION) and first.lines and not request.period:
        if (lines := snapshot.reads.blame(history, first.path, first.lines)) is None:
            assumptions.append(NoBlame())
        blamed = _by_author(snapshot, lines or {})
        unnamed = sum(sum(own.values()) for person, own in blamed.items() if not person.name)
        if 2 * unnamed > first.lines[1] - first.lines[0] + 1:
            assumptions.append(UnnamedLines(lines=unnamed))

    # Several frames are all part of the story. Several files with one name or message are only rivals.
    leads = (
        [lead for lead in traced.leads if lead.repo is repo]
        if traced.clue in (Clue.FRAMES, Clue.PATH)
        else [first]
    )
    known_by: dict[Person, PathCandidates] = {}
    by_lead = [place_candidates(snapshot, history, lead.path, request.period, tagged) for lead in leads]
    for candidates in by_lead:
        for person in rank_experts(path_features(candidates)):
            known_by.setdefault(person, candidates)
    ranked = wanted.of(dict.fromkeys([*blamed, *known_by]))

    listed = Listed.of(len(ranked), request.window)
    experts = [
        _writer(snapshot, history, person, blamed[person], first)
        if person in blamed
        else path_experts(snapshot, history, known_by[person], [person])[0]
        for person in ranked[listed.start : listed.end]
    ]
    commit_ids = {
        id_
        for each in by_lead
        for work in (each.direct | each.upkeep).values()
        for own in work.values()
        for id_ in own
    }
    shown, reviewers = beside_reviews(snapshot, experts, commit_ids, wanted, listed)
    return PlaceAdvice(
        repo=repo.name,
        path=first.path or None,
        period=request.period,
        clue=traced.clue,
        places=tuple(lead.ref for lead in traced.leads if lead.path),
        selection=wanted.selection,
        experts=shown,
        reviewers=reviewers,
        owners=owners_of_place(snapshot, first, ranked, by_lead[0]),
        listed=listed,
        total_people=len(ranked),
        total_commits=commits_to_paths(by_lead, ranked),
        is_capped=any(each.capped for each in by_lead),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


def _by_author(snapshot: Snapshot, lines: dict[CommitRow, int]) -> _Blamed:
    """Most lines first. Whoever only passed over them in a mass edit did not write them."""
    blamed: _Blamed = defaultdict(dict)
    for commit, count in lines.items():
        if not commit.is_routine:
            blamed[snapshot.people.by_identity[commit.author_id]][commit] = count
    return dict(sorted(blamed.items(), key=lambda each: (-sum(each[1].values()), each[0].name)))


def _writer(
    snapshot: Snapshot, history: History, person: Person, lines: dict[CommitRow, int], lead: Lead
) -> Expert:
    first, last = lead.lines or (0, 0)
    last_at = last_commits(snapshot, history)[person]
    return Expert(
        person=snapshot.person_ref(person),
        commits=len(lines),
        strength="strong",
        last_active=LastActive(at=last_at, is_recent=is_active(last_at, history.last_at)),
        reason=LinesWritten(
            lines=sum(lines.values()), of=last - first + 1, latest_at=max(each.at for each in lines)
        ),
        evidence=tuple(
            map(snapshot.cite, sorted(lines, key=lambda each: (-lines[each], -each.id))[:_EXAMPLES])
        ),
    )
