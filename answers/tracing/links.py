"""Finds a project's own name for something that was asked about in everyday words, such as `smtp` for email.

A name is a word in the project's paths, or the topic's initials. It is linked when the files that speak of
the topic are largely those that have the name.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.tracing.words import FileMatches
from domain.classifying.file_roles import is_prose
from domain.source.words import pair_partner
from domain.terms import TopicWord, topic_words
from storage.search.documents import Field
from storage.search.files import FileRow

_BEST_FILES = 12
_MOST_TRIED = 16
_MOST_LINKS = 2
_MOST_FILES = 2000
_SHORTEST_HELD = 4
_LEAST_COVERAGE = 0.7
_LEAST_SIDE_BY_SIDE = 0.6
_LEAST_STRENGTH = 0.42
_LIKENESS_BONUS = 2  # for a name that is made of the words or their initials


class Link(NamedTuple):
    repo: Repo
    word: TopicWord
    strength: float  # from 0 to 1


def links_for(
    snapshot: Snapshot, initials: Iterable[str], words: Sequence[TopicWord], matches: FileMatches
) -> list[Link]:
    coverage = cache(matches.coverage)
    speaking = [file for file in matches.contenders if coverage(file.id) >= _LEAST_COVERAGE]
    best = heapq.nlargest(
        _BEST_FILES, speaking, key=lambda file: matches.text_score(file) + matches.pair_share(file.id)
    )
    if not best:
        return []
    repo = snapshot.repos.by_history[best[0].history_id]
    assert repo.history
    best = [file for file in best if file.history_id == repo.history.id]
    names = snapshot.reads.tree(repo.history).names
    by_term = {word.term: word for word in topic_words(" ".join(initials))}
    written = snapshot.reads.files_by_term(Field.WORD, by_term, [repo], 1)
    tried = {term: names.get(term, by_term[term]) for term in written}
    # As `rocdecode` holds `decoding`. A short word is in many names by chance.
    long_terms = [word.term for word in words if len(word.term) >= _SHORTEST_HELD]
    holding = {name for term in long_terms for name in names if term in name}
    tried |= {term: names[term] for term in sorted(holding, key=lambda name: (len(name), name))[:_MOST_TRIED]}
    suggested = _suggestions(snapshot, words, best)
    known = (term for term in sorted(suggested, key=lambda term: (-suggested[term], term)) if term in names)
    tried |= {term: names[term] for term, _ in zip(known, range(_MOST_TRIED), strict=False)}
    asked = {term for word in words for term in (word.term, *word.parts)}
    file_count = snapshot.reads.file_totals([repo]).files
    about = {file.id for file in best}
    links, with_a_word = [], set[int]().union(*matches.counts, *matches.in_path)
    for term, ids in snapshot.reads.files_by_term(
        Field.WORD, tried.keys() - asked, [repo], _MOST_FILES
    ).items():
        near = [id_ for id_ in ids if id_ in with_a_word and coverage(id_) >= _LEAST_COVERAGE]
        # One file, or words that only happen to share files, show nothing.
        if sum(len(words) == 1 or matches.pair_share(id_) >= _LEAST_SIDE_BY_SIDE for id_ in near) < 2:
            continue
        # Both ways: the topic's files have the name, and the name's files speak of the topic.
        recall = len(about.intersection(ids)) / len(about)
        strength = math.sqrt(recall * len(near) / (len(ids) + 1)) * (1 - len(ids) / (file_count + 1))
        is_made_of_them = term in written or term in holding
        links.append(Link(repo, tried[term], min(1, strength * (_LIKENESS_BONUS if is_made_of_them else 1))))
    links.sort(key=lambda link: (-link.strength, link.word.term))
    return [link for link in links[:_MOST_LINKS] if link.strength >= _LEAST_STRENGTH]


def _suggestions(snapshot: Snapshot, words: Sequence[TopicWord], files: Sequence[FileRow]) -> Counter[str]:
    """The words in those files' paths, and those that stand next to the topic's in the docs among them."""
    found = Counter(
        word.term for file in files for word in topic_words(file.path.rpartition(".")[0] or file.path)
    )
    asked = {term for word in words for term in (word.term, *word.parts)}
    for pairs in snapshot.reads.terms_of_files(
        Field.PAIR, [file.id for file in files if is_prose(file.path)][:4]
    ):
        found.update({partner for pair in pairs if (partner := pair_partner(pair, asked))})
    return found
