"""The names that set some commits apart from the rest of their repository's."""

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
_MOST_OF_A_PERSON = 600
_SPARE = 3  # in case some turn out to be people's names, or the project's


def skills_shown_by(
    snapshot: Snapshot, history: History, groups: Sequence[Sequence[CommitRow]], most: int
) -> list[list[str]]:
    """For each group of commits. Groups that overlap share their work."""
    samples = [_sample(commits) for commits in groups]

    def load() -> list[list[str]]:
        mentions = _mentions(snapshot, history, {commit for sample in samples for commit in sample})
        shown = ([mentions[each.id] for each in sample if each.id in mentions] for sample in samples)
        return [
            _vocabulary(snapshot, history).distinctive(own, most + _SPARE) if own else [] for own in shown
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
        for names in snapshot.reads.cached_per_history(history, key, load)
    ]


def _sample(commits: Sequence[CommitRow]) -> list[CommitRow]:
    """By their hashes, so that a part's sample holds the whole's sample of that part."""
    if len(commits) > _MOST_OF_A_PERSON:
        limit = f"{0x10000 * _MOST_OF_A_PERSON // len(commits):04x}"
        commits = [commit for commit in commits if commit.sha < limit]
    return sorted(commits, key=lambda commit: commit.id)


def _vocabulary(snapshot: Snapshot, history: History) -> Vocabulary:
    def load() -> Vocabulary:
        step = history.size // _MOST_OF_A_PROJECT + 1
        commits = snapshot.reads.commits_by_id(range(history.end_id - history.size, history.end_id)[::-step])
        sample = _mentions(snapshot, history, commits.values(), with_docs=True)
        return Vocabulary(sample.values(), snapshot.reads.newest_subjects(history, _MOST_SUBJECTS))

    return snapshot.reads.cached_per_history(history, "vocabulary", load)


def _mentions(
    snapshot: Snapshot, history: History, commits: Iterable[CommitRow], with_docs: bool = False
) -> dict[int, Mentions]:
    """A mass edit, a bump or a revert shows no skill. Docs and tests are general skills of their own."""
    real = [each for each in commits if not each.is_routine and not read_subject(each.subject).is_bump]
    edits = edits_of(snapshot, history, real)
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
