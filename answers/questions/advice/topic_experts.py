"""Says why somebody is named for a topic."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from answers.questions.advice.page_evidence import page_evidence
from answers.questions.advice.path_experts import path_experts
from answers.questions.counting import last_commits
from answers.questions.pages_beside_git import counts_in_full
from answers.ranking.examples import is_poor_example
from answers.ranking.path_candidates import PathCandidates, has_real_work
from answers.ranking.topics.candidates import SHORT_TOPIC, MatchedCommit
from answers.ranking.topics.weighing import Weighing
from answers.ranking.weights import commit_score, is_active
from answers.results.advice import Commits, Expert, LastActive, TopicWork
from answers.results.common import CommitEvidence
from answers.snapshot.directory import Person
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from domain.months import Period, month_end
from domain.terms import TopicWord, terms_in
from storage.git.activity import CommitRow
from storage.search.documents import Field

_COMMITS_TO_CHOOSE_FROM = 12
_MOST_EVIDENCE = 3
_CLOSE = 0.6


class _Match(NamedTuple):
    """One person's work on the topic."""

    person: Person
    words: list[TopicWord]
    commits: list[MatchedCommit]  # those that show the topic best come first
    with_every_word: list[MatchedCommit]  # or with a link
    cards: list[Card]

    @property
    def counting(self) -> list[MatchedCommit]:
        """Where some commits have every word, the others are beside the point."""
        return self.with_every_word or self.commits

    @property
    def repos(self) -> list[Repo]:
        counts = Counter([*(commit.repo for commit in self.counting), *(card.repo for card in self.cards)])
        return sorted(counts, key=lambda repo: (-counts[repo], repo.key))


def page_commits(cards: Iterable[Card]) -> int:
    return sum([card.commits for card in cards if counts_in_full(card)])


def topic_experts(
    snapshot: Snapshot, period: Period, weighing: Weighing, people: Sequence[Person]
) -> tuple[tuple[Expert, ...], set[Repo]]:
    """The experts, and the repositories that their evidence comes from."""
    matches = [_match_of(snapshot, person, weighing) for person in people]
    commits = snapshot.reads.commits_by_id(
        {each.hit.id for match in matches for each in match.counting[:_COMMITS_TO_CHOOSE_FROM]}
    )
    pages = snapshot.reads.pages({card.page_id for match in matches for card in match.cards[:2]})
    last_commit_times = snapshot.reads.last_commit_times(
        [id_ for person in people for id_ in person.identity_ids]
    )
    experts, repos, words = [], set(), weighing.candidates.words
    shown = [*words, *(link.word for link in weighing.candidates.links)]
    for match in matches:
        person = match.person
        if by_place := _by_place(snapshot, match, weighing):
            experts.append(by_place[0])
            repos.add(by_place[1])
            continue
        choice = [commits[each.hit.id] for each in match.counting[:_COMMITS_TO_CHOOSE_FROM]]
        choice = list(filter(snapshot.can_cite, choice))
        from_pages = [
            each
            for card in match.cards[:2]
            for each in page_evidence(snapshot, pages[card.page_id], words, period)
        ]
        most = _MOST_EVIDENCE - 1 if from_pages or len(people) > 3 else _MOST_EVIDENCE
        last_at = max(
            *(each.hit.at for each in match.commits),
            *(month_end(card.last) - 1 for card in snapshot.repos.cards_by_person.get(person, ())),
            *(last_commit_times.get(id_, 0) for id_ in person.identity_ids),
            *(
                last_commits(snapshot, repo.history).get(person, 0)
                for repo in match.repos[:1]
                if repo.history
            ),
            0,
        )
        repos.update(match.repos)
        experts.append(
            Expert(
                person=snapshot.person_ref(person),
                commits=sum(each.author is person for each in match.counting) + page_commits(match.cards),
                strength="weak" if _is_weak(match, weighing) else "strong",
                last_active=LastActive(
                    at=last_at, is_recent=is_active(last_at, min(repo.newest for repo in match.repos))
                ),
                reason=_reason(
                    match,
                    weighing,
                    any(word.is_in(terms_in(each.subject)) for each in choice for word in shown),
                ),
                evidence=(*_cited(snapshot, _plainest_first(choice, shown), shown, most), *from_pages)[
                    :_MOST_EVIDENCE
                ],
            )
        )
    return tuple(experts), repos


def _cited(
    snapshot: Snapshot, commits: list[CommitRow], words: list[TopicWord], most: int
) -> list[CommitEvidence]:
    """Where only a pull request's title shows the match, it is given once."""
    pulls, cited = snapshot.reads.pulls.by_id({each.pull_id for each in commits[:most] if each.pull_id}), []
    for commit in commits[:most]:
        pull = pulls.get(commit.pull_id or 0)
        unshown = terms_in(pull.title) - terms_in(commit.subject) if pull else set()
        is_telling = any(word.is_in(unshown) for word in words)
        cited.append(snapshot.cite(commit, pulls.pop(commit.pull_id or 0) if is_telling else None))
    return cited


def _by_place(snapshot: Snapshot, match: _Match, weighing: Weighing) -> tuple[Expert, Repo] | None:
    """Where no commit of theirs says much of the topic, their work on its files is the better evidence."""
    closest = max((weighing.closeness.of_commit.get(each.hit.id, 0) for each in match.counting), default=0)
    is_linked = match.person in weighing.features.linked.commits
    is_plain = is_linked or match.cards or (match.commits and len(weighing.candidates.words) == 1)
    theirs = [place for place in weighing.place_work if match.person in place.work]
    if match.with_every_word:
        theirs = [place for place in theirs if place.has_every_word]
    if match.commits:
        theirs = [place for place in theirs if has_real_work(place.work[match.person])]
    if is_plain or closest >= _CLOSE or not theirs or not (history := theirs[0].repo.history):
        return None
    files = PathCandidates(
        history.last_at, {place.path: place.work for place in theirs if place.repo is theirs[0].repo}
    )
    return path_experts(snapshot, history, files, [match.person])[0], theirs[0].repo


def _match_of(snapshot: Snapshot, person: Person, weighing: Weighing) -> _Match:
    candidates, features, closeness = weighing.candidates, weighing.features, weighing.closeness
    whole = features.together.commits.get(person, set()) | features.linked.commits.get(person, set())
    with_phrase = features.with_phrase.commits.get(person, ())
    linked = {id_ for matches in candidates.by_link for id_ in matches.commit_ids[Field.SUBJECT]}

    def telling(commit: MatchedCommit) -> tuple[float, ...]:
        hit = commit.hit
        near = 1 if hit.id in linked else closeness.of_commit.get(hit.id, 0)
        score = commit_score(hit.at, commit.repo.newest, hit.expertise_weight, hit.lines, hit.files)
        return not hit.is_routine, hit.id in with_phrase, round(near, 1), score, hit.id

    ids = whole.union(*(work.commits.get(person, ()) for work in features.by_word))
    commits = sorted((candidates.commits[id_] for id_ in ids), key=telling, reverse=True)
    return _Match(
        person,
        [
            word
            for word, work in zip(candidates.words, features.by_word, strict=True)
            if whole or person in work.people
        ],
        commits,
        [commit for commit in commits if commit.hit.id in whole],
        [
            card
            for card in snapshot.repos.cards_by_person.get(person, ())
            if any(each.pages and card in each.pages.cards for each in candidates.by_word)
        ],
    )


def _is_weak(match: _Match, weighing: Weighing) -> bool:
    real = [each for each in match.counting if not each.hit.is_routine]
    is_recent = any(is_active(each.hit.at, each.repo.newest) for each in real) or any(
        is_active(month_end(card.last), card.repo.newest) for card in match.cards
    )
    words = len(weighing.candidates.words)
    is_scattered = words > 1 and not match.with_every_word
    if words > SHORT_TOPIC:
        is_scattered &= all(weighing.closeness.of_commit.get(each.hit.id, 0) < _CLOSE for each in real)
    is_thin = not match.cards and (len(real) < 2 or is_scattered)
    return not is_recent or is_thin or len(match.words) * 2 <= words


def _reason(match: _Match, weighing: Weighing, is_in_subjects: bool) -> TopicWork:
    candidates = weighing.candidates
    counting, together = match.counting, candidates.together
    holders = {each.repo for each in counting}
    commits = None
    if counting:
        whole = [*filter(None, [together]), *candidates.by_link]
        commits = Commits(
            count=len(counting),
            co_authored=sum(each.author is not match.person for each in counting),
            latest_at=max(each.hit.at for each in counting),
            are_mass_edits=all(each.hit.is_routine for each in counting),
            may_be_more=any(each.is_capped for each in whole)
            if match.with_every_word
            else candidates.is_capped,
        )
    has_every_word = len(match.words) == len(candidates.words)
    return TopicWork(
        words=tuple(word.written for word in match.words),
        repos=tuple(repo.name for repo in match.repos if repo in holders or not counting),
        has_every_word=has_every_word,
        commits=commits,
        is_in_subjects=is_in_subjects,
        is_on_page=bool(match.cards),
        is_scattered=bool(
            together
            and not together.is_capped
            and has_every_word
            and not match.with_every_word
            and not match.cards
        ),
    )


def _plainest_first(commits: list[CommitRow], words: list[TopicWord]) -> list[CommitRow]:
    """Those whose subject shows the match come first, since the subject is all that the reader sees."""
    distinct = {commit.subject: commit for commit in reversed(commits)}.values()
    return sorted(
        (commit for commit in commits if commit in distinct),
        key=lambda commit: (
            is_poor_example(commit),
            not any(word.is_in(terms_in(commit.subject)) for word in words),
        ),
    )
