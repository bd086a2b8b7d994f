"""Ranks the files that a topic may be about, and names their folder where they share one."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from posixpath import splitext
from typing import NamedTuple

from answers.ranking.topics.candidates import TopicCandidates
from answers.ranking.topics.closeness import Closeness
from answers.ranking.topics.linear import linear_score
from answers.snapshot.path_tree import folder_of
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.tracing.leads import MOST_LEADS, Lead
from domain.classifying.file_roles import Role, is_code, role_of
from domain.terms import terms_in
from storage.search.documents import Field
from storage.search.files import FileRow

_VOTING_COMMITS = 80
_MOST_VOTED_FILES = 20
_MOST_FILES_A_LINK = 60
_REPOS_READ_BY_NAME = 3
_MOST_STEMS = 400
_FILES_A_STEM = 5
_FOLDER_FILES = ("__init__", "index", "mod", "CMakeLists", "README")
_NEARLY_AS_LIKELY = 2.5  # in the model's log odds
_FILES_FOR_A_FOLDER = 3


class PlaceCandidates(NamedTuple):
    files: dict[Lead, FileRow | None]  # None for one that is not indexed
    votes: dict[Lead, float]  # from the commits that are most like the topic
    edits: dict[Lead, int]  # recent ones, on any topic


class PlaceFeatures(NamedTuple):
    text: float  # BM25
    words_present: float
    words_side_by_side: float
    words_in_name: float
    words_in_path: float
    link_in_path: float
    named_by_docs: float  # its name is that of another file whose text matches
    best_in_folder: float
    commit_votes: float
    votes_beyond_chance: float
    edits: float
    is_source: float
    is_code: float
    is_repo_of_votes: float


def place_candidates(
    snapshot: Snapshot, candidates: TopicCandidates, closeness: Closeness
) -> PlaceCandidates:
    by_history, reads = snapshot.repos.by_history, snapshot.reads
    votes = _commit_votes(snapshot, candidates, closeness)
    rows = list(candidates.files.contenders)
    for link in candidates.links:
        rows += reads.files_by_id(reads.files_with(Field.PATH, link.word, [link.repo], _MOST_FILES_A_LINK))
    files: dict[Lead, FileRow | None] = {Lead(by_history[row.history_id], row.path): row for row in rows}
    others = heapq.nlargest(_MOST_VOTED_FILES, votes, key=votes.__getitem__)
    for repo, _ in Counter(lead.repo for lead in (*files, *others)).most_common(_REPOS_READ_BY_NAME):
        others += _named_alike(snapshot, repo, candidates)
    if unread := [lead for lead in others if lead not in files]:
        indexed = reads.files_at({lead.path for lead in unread}, list({lead.repo for lead in unread}))
        by_lead = {Lead(by_history[row.history_id], row.path): row for row in indexed}
        files |= {lead: by_lead.get(lead) for lead in unread}
    places = {(lead.repo.history.id, lead.path): lead for lead in files if lead.repo.history}
    counts = reads.recent_edit_counts(places)
    return PlaceCandidates(files, votes, {lead: counts.get(place, 0) for place, lead in places.items()})


def _commit_votes(snapshot: Snapshot, candidates: TopicCandidates, closeness: Closeness) -> dict[Lead, float]:
    commits = candidates.commits
    weights = {id_: value for id_, value in closeness.likeness.items() if not commits[id_].hit.is_routine}
    voting = heapq.nlargest(
        _VOTING_COMMITS, weights, key=lambda id_: (weights[id_], commits[id_].hit.at, id_)
    )
    votes: dict[Lead, float] = defaultdict(float)
    edits = snapshot.reads.paths_edited(voting)
    names = snapshot.reads.latest_names({edit.path_id for edit in edits})
    for _, id_, path_id in edits:
        hit, repo, _, _ = commits[id_]
        if (row := names[path_id][1]).present:
            votes[Lead(repo, row.path)] += weights[id_] / (hit.files or 1)
    return dict(votes)


def _named_alike(snapshot: Snapshot, repo: Repo, candidates: TopicCandidates) -> list[Lead]:
    assert repo.history
    tree, names = snapshot.reads.tree(repo.history), candidates.names
    by_stem, stems = tree.files_by_stem, tree.stems_with(names.hints, _MOST_STEMS)
    scores = {
        stem: candidates.files.share((fit := names.fit(stem)).of_words) * (1 + fit.of_name) for stem in stems
    }
    best = heapq.nlargest(_MOST_VOTED_FILES, filter(scores.__getitem__, scores), key=scores.__getitem__)
    return [Lead(repo, path) for stem in best for path in sorted(by_stem[stem], key=role_of)[:_FILES_A_STEM]]


def place_features(candidates: TopicCandidates, places: PlaceCandidates) -> dict[Lead, PlaceFeatures]:
    matches, fit_of = candidates.files, cache(candidates.names.fit)
    all_votes = sum(places.votes.values()) + 0.1
    repo_votes: dict[Repo, float] = defaultdict(float)
    for lead, vote in places.votes.items():
        repo_votes[lead.repo] += vote
    texts = {lead: matches.text_score(file) if file else 0 for lead, file in places.files.items()}
    by_folder: dict[tuple[Repo, str], list[float]] = defaultdict(list)
    by_name: dict[tuple[Repo, str], list[tuple[float, str]]] = defaultdict(list)
    for lead in sorted(texts, key=lambda each: -texts[each]):
        by_folder[lead.repo, folder_of(lead.path)].append(texts[lead])
        for term in terms_in(_stem(lead.path)):
            by_name[lead.repo, term].append((texts[lead], lead.path))
    features = {}
    for lead, file in places.files.items():
        stem, folder = _stem(lead.path), folder_of(lead.path)
        in_name, in_folder, own_terms = fit_of(stem), fit_of(folder), terms_in(stem)
        in_path = own_terms | terms_in(folder)
        linked = [
            link.strength for link in candidates.links if link.repo is lead.repo and link.word.is_in(in_path)
        ]
        echoes = [
            next((text for text, path in by_name[lead.repo, term] if role_of(path) is not Role.SOURCE), 0)
            for term in own_terms
        ]
        votes, edits = places.votes.get(lead, 0), places.edits[lead]
        features[lead] = PlaceFeatures(
            text=texts[lead],
            words_present=matches.coverage(file.id) if file else 0,
            words_side_by_side=matches.pair_share(file.id) if file else 0,
            words_in_name=matches.share(in_name.of_words),
            words_in_path=matches.share(list(map(max, in_name.of_words, in_folder.of_words))),
            link_in_path=max(linked, default=0),
            named_by_docs=sum(echoes) / (len(echoes) or 1),
            best_in_folder=sum(by_folder[lead.repo, folder][:3]) / 3,
            commit_votes=math.sqrt(votes / all_votes),
            votes_beyond_chance=math.sqrt(votes / all_votes / math.sqrt(1 + edits / 20)),
            edits=math.log1p(min(edits, 60)) / 4,
            is_source=role_of(lead.path) is Role.SOURCE,
            is_code=is_code(lead.path),
            is_repo_of_votes=repo_votes[lead.repo] / all_votes,
        )
    return features


def _stem(path: str) -> str:
    """The name that says what a file is for. `__init__.py` and `index.ts` go by their folder's."""
    *folders, name = splitext(path)[0].split("/")
    return folders[-1] if folders and name in _FOLDER_FILES else name


def rank_places(features: Mapping[Lead, PlaceFeatures]) -> dict[Lead, float]:
    """The likeliest files, best first, each with its odds against the first."""
    scores = {lead: linear_score("places", PlaceFeatures._fields, each) for lead, each in features.items()}
    best = heapq.nsmallest(2 * MOST_LEADS, scores, key=lambda lead: (-scores[lead], lead.path, lead.repo.key))
    likely = [lead for lead in best if scores[best[0]] - scores[lead] <= _NEARLY_AS_LIKELY]
    odds = {lead: math.exp(scores[lead] - scores[best[0]]) for lead in likely}
    # Source comes before the docs and tests that speak of it.
    likely.sort(key=lambda lead: not (features[lead].is_source and lead.repo is best[0].repo))
    return {lead: odds[lead] for lead in likely}


def with_shared_folder(snapshot: Snapshot, files: list[Lead]) -> list[Lead]:
    """A folder comes first if the best files are in it, and are a good part of it."""
    if not files or not (history := files[0].repo.history) or not (folder := folder_of(files[0].path)):
        return files[:MOST_LEADS]
    inside = [lead.repo is files[0].repo and folder_of(lead.path) == folder for lead in files]
    size = sum(row.present for row in snapshot.reads.tree(history).under(folder))
    is_shared = sum(inside[:MOST_LEADS]) >= _FILES_FOR_A_FOLDER and sum(inside) * 5 >= size
    return ([Lead(files[0].repo, folder), *files] if is_shared else files)[:MOST_LEADS]
