"""Reads and weighs all that bears on a topic: its words, then its places, then the people."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from answers.ranking.path_candidates import work_on_file
from answers.ranking.topics.candidates import SHORT_TOPIC, Search, TopicCandidates, topic_candidates
from answers.ranking.topics.closeness import Closeness, closeness_of
from answers.ranking.topics.features import PlaceWork, TopicFeatures, topic_features
from answers.ranking.topics.places import PlaceFeatures, place_candidates, place_features, rank_places
from answers.ranking.topics.relevance import Relevance, is_relevant, relevance_by_repo, repos_with_jargon
from answers.ranking.weights import ACTIVE_WITHIN, over_months
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.tracing.leads import Lead
from domain.terms import TopicWord
from storage.git.histories import History

_PLACES_WEIGHED = 3
_WHOLE = 0.999


class Weighing(NamedTuple):
    searched: TopicCandidates  # before any repository was found to be beside the point
    relevance: dict[Repo, Relevance]
    candidates: TopicCandidates
    closeness: Closeness
    place_features: dict[Lead, PlaceFeatures]
    places: list[Lead]
    place_work: list[PlaceWork]
    features: TopicFeatures


def weigh_topic(
    snapshot: Snapshot, topic: str, words: Sequence[TopicWord], search: Search, keeps_all: bool = False
) -> Weighing:
    """`keeps_all` is for fitting, which needs the repositories that are beside the point too."""
    searched = topic_candidates(snapshot, topic, words, search)
    closeness = closeness_of(searched)
    relevance = relevance_by_repo(searched, closeness, snapshot.repos.by_history)
    relevant = {
        repo
        for repo, each in relevance.items()
        if keeps_all or is_relevant(each, len(searched.words), len(snapshot.repos.all), bool(search.scope))
    }
    if not relevant and len(searched.words) > 1:
        relevant = repos_with_jargon(searched)
    candidates = searched
    if len(relevant) < len(relevance):
        closeness = closeness_of(candidates := searched.within(relevant))

    of_place = place_features(candidates, place_candidates(snapshot, candidates, closeness))
    places = rank_places({lead: each for lead, each in of_place.items() if search.holds(lead)})
    # Every commit to a file within the path is among those that may count.
    tagged = search.only if search.period.tags else None
    place_work = [
        PlaceWork(
            lead.repo,
            lead.path,
            odds,
            of_place[lead].words_present > _WHOLE,
            work_on_file(snapshot, lead.repo.history, lead.path, search.period, tagged),
        )
        for lead, odds in list(places.items())[:_PLACES_WEIGHED]
        if lead.repo.history
    ]
    place_work = _without_strangers(place_work, candidates)
    by_repo = [
        recent_commits_in(snapshot, repo.history)
        for repo in sorted({commit.repo for commit in candidates.commits.values()}, key=lambda repo: repo.id)
        if repo.history
    ]
    recent_commits: dict[Person, float] = defaultdict(float)
    people = {
        person for commit in candidates.commits.values() for person in (commit.author, *commit.co_authors)
    }
    people.update(*(place.work for place in place_work))
    for amounts in by_repo:
        for person in amounts.keys() & people:
            recent_commits[person] += amounts[person]
    features = topic_features(candidates, closeness, place_work, recent_commits)
    return Weighing(searched, relevance, candidates, closeness, of_place, list(places), place_work, features)


def _without_strangers(places: list[PlaceWork], candidates: TopicCandidates) -> list[PlaceWork]:
    """Where commits speak of the topic itself, a place only orders their authors, and adds nobody."""
    whole = candidates.together or (candidates.by_word[0] if len(candidates.by_word) == 1 else None)
    if len(candidates.by_word) > SHORT_TOPIC or not (whole and any(whole.commit_ids.values())):
        return places
    known = {
        person for commit in candidates.commits.values() for person in (commit.author, *commit.co_authors)
    }
    return [
        place._replace(work={person: work for person, work in place.work.items() if person in known})
        for place in places
    ]


def recent_commits_in(snapshot: Snapshot, history: History) -> dict[Person, float]:
    """Each person's commits on any topic, fading over months."""

    def load() -> dict[Person, float]:
        totals: dict[Person, float] = defaultdict(float)
        span = (history.last_at - 2 * ACTIVE_WITHIN, history.last_at + 1)
        for _, _, author_id, at in snapshot.reads.changes_during(history, span):
            totals[snapshot.people.by_identity[author_id]] += over_months(at, history.last_at)
        return dict(totals)

    return snapshot.reads.cached_per_history(history, "recent commits", load, is_small=True)
