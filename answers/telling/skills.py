"""The names that set some commits apart from the rest of their repository's."""

import pickle
import zlib
from collections.abc import Iterable, Sequence

from answers.snapshot.snapshot import Snapshot
from answers.telling.work import edits_of
from domain.people.name_likeness import is_given_name
from domain.people.redaction import REDACTED
from domain.terms import terms_in
from domain.themes.skills import Mentions, Vocabulary, mentions_of
from domain.themes.subjects import read_subject
from domain.themes.work import is_working_file
from storage.git.activity import CommitRow
from storage.git.histories import History

_MOST_OF_A_PROJECT = 2000
_MOST_SUBJECTS = 40_000
_MOST_OF_A_PERSON = 500
_BYTES_A_ROW = 300
_SPARE = 3  # in case some turn out to be people's names, or the project's


class PackedVocabulary:
    """Compressed, so that every repository's vocabulary fits in memory."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._bytes = zlib.compress(pickle.dumps(vocabulary), 1)

    def __len__(self) -> int:
        return len(self._bytes) // _BYTES_A_ROW

    def unpacked(self) -> Vocabulary:
        vocabulary: Vocabulary = pickle.loads(zlib.decompress(self._bytes))
        return vocabulary


def skills_shown_by(
    snapshot: Snapshot, history: History, groups: Sequence[Sequence[CommitRow]], most: int
) -> list[list[str]]:
    """For each group of commits. Groups that overlap share their work."""
    samples = [_sample(commits) for commits in groups]

    def load() -> list[list[str]]:
        mentions = _mentions(snapshot, {commit for sample in samples for commit in sample})
        shown = ([mentions[each.id] for each in sample if each.id in mentions] for sample in samples)
        vocabulary = vocabulary_of(snapshot, history).unpacked() if mentions else None
        return [
            vocabulary.distinctive(own, most + _SPARE) if own and vocabulary is not None else []
            for own in shown
        ]

    key = ("skills", most, hash(tuple(tuple(each.id for each in sample) for sample in samples)))
    project = terms_in(history.repo)
    return [
        [
            name
            for name in names
            if snapshot.redact(name) == name
            and not _is_a_person(snapshot, name)
            and not terms_in(name) <= project
        ][:most]
        for names in snapshot.reads.cached_per_history(history, key, load, is_small=True)
    ]


def _sample(commits: Sequence[CommitRow]) -> list[CommitRow]:
    """By their hashes, so that a part's sample holds the whole's sample of that part."""
    if len(commits) > _MOST_OF_A_PERSON:
        limit = f"{0x10000 * _MOST_OF_A_PERSON // len(commits):04x}"
        commits = [commit for commit in commits if commit.sha < limit]
    return sorted(commits, key=lambda commit: commit.id)


def vocabulary_of(snapshot: Snapshot, history: History) -> PackedVocabulary:
    def load() -> PackedVocabulary:
        step = history.size // _MOST_OF_A_PROJECT + 1
        commits = snapshot.reads.commits_by_id(range(history.end_id - history.size, history.end_id)[::-step])
        sample = _mentions(snapshot, commits.values(), with_docs=True)
        return PackedVocabulary(
            Vocabulary(sample.values(), snapshot.reads.newest_subjects(history, _MOST_SUBJECTS))
        )

    # It only weighs and spells the words of a person's own commits, so it need not follow who is who.
    return snapshot.reads.cached_per_head(history, "vocabulary", load, is_small=True)


def _mentions(
    snapshot: Snapshot, commits: Iterable[CommitRow], with_docs: bool = False
) -> dict[int, Mentions]:
    """A mass edit, a bump or a revert shows no skill. Docs and tests are general skills of their own."""
    real = [each for each in commits if not each.is_routine and not read_subject(each.subject).is_bump]
    edits = edits_of(snapshot, real)
    return {
        commit.id: mentions_of(
            read_subject(snapshot.redact(commit.subject).replace(REDACTED, "")),
            [edit.file.path for edit in edits[commit.id]],
        )
        for commit in real
        if with_docs or any(is_working_file(edit.file.path) for edit in edits[commit.id])
    }


def _is_a_person(snapshot: Snapshot, name: str) -> bool:
    return name.istitle() and (
        is_given_name(name.lower()) or bool(snapshot.people.names.with_name_word(name))
    )
