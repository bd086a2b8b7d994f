"""Reads the words, people and commits of some changes in the timeline."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from more_itertools import unique_everseen

from answers.results.common import CommitEvidence
from answers.results.digest import Highlight
from answers.snapshot.snapshot import Snapshot
from domain.clues.references import pull_request_in
from domain.highlights.headlines import best_title
from domain.highlights.kinds import ChangeKind
from domain.index.postings import Records
from domain.themes.subjects import read_subject
from storage.git.activity import CommitRow


@dataclass(eq=False)
class TimelineChange:
    """A pull request, a commit that stands alone, or a release note that has no commit."""

    history_id: int
    lead: int
    kind: ChangeKind
    consequence: float
    theme: int
    area: int
    note: int
    authors: set[int]
    commit_ids: list[int]  # the weightiest first


def changes_in(rows: Records) -> dict[int, list[TimelineChange]]:
    """Groups the rows into each history's changes, the most consequential first."""
    changes: dict[tuple[int, int], TimelineChange] = {}
    columns = ["weight", "id", "author", "history", "lead", "kind", "consequence", "theme", "area", "note"]
    for _, id_, author, history_id, lead, kind, *rest in sorted(
        rows[columns].tolist(), key=lambda row: (-row[0], row[1])
    ):
        change = changes.get((lead, kind)) or changes.setdefault(
            (lead, kind),
            TimelineChange(history_id, lead, ChangeKind(kind), rest[0], rest[1], rest[2], rest[3], set(), []),
        )
        change.authors.add(author)
        change.commit_ids += [id_] if author else []
    by_history = defaultdict(list)
    for change in sorted(changes.values(), key=lambda each: (-each.consequence, -each.lead)):
        by_history[change.history_id].append(change)
    return by_history


class ChangeLoader:
    """It reads all that its changes need at once."""

    def __init__(self, snapshot: Snapshot, changes: Sequence[TimelineChange]) -> None:
        self._snapshot, reads = snapshot, snapshot.reads
        undone = [each.lead for each in changes if each.kind is ChangeKind.REVERT]
        self._commits = reads.commits_by_id([*undone, *(id_ for each in changes for id_ in each.commit_ids)])
        leads = [self._commits[each.commit_ids[0]] for each in changes if each.commit_ids]
        repos = {snapshot.repos.by_history[each.history_id] for each in changes}
        self._notes = reads.derived.notes(repos, {each.note for each in changes if each.note})
        self._texts: dict[TimelineChange, str] = {}
        self._titles = reads.derived.titles([each.id for each in leads])
        self._pulls = reads.pulls.by_id({each.pull_id for each in leads if each.pull_id})
        self._references = reads.references_of([each for each in leads if not each.pull_id])

    def text_of(self, change: TimelineChange) -> str:
        """Empty for what cannot be told."""
        if change not in self._texts:
            self._texts[change] = self._text(change)
        return self._texts[change]

    def _text(self, change: TimelineChange) -> str:
        if note := self._notes.get(change.note):
            return self._snapshot.redact(note.text)
        commit = self._commits.get(
            change.lead if change.kind is ChangeKind.REVERT else next(iter(change.commit_ids), 0)
        )
        if commit is None or not self._snapshot.can_cite(commit):
            return ""
        pull = self._pulls.get(commit.pull_id or 0)
        titles = [
            self._snapshot.cite_pull(pull).title if pull else "",
            *self._titles.get(commit.id, ()),
            commit.subject,
        ]
        return read_subject(self._snapshot.redact(best_title(titles))).told

    def highlight(self, change: TimelineChange, with_it: Iterable[TimelineChange] = ()) -> Highlight:
        snapshot = self._snapshot
        commits = [self._commits[id_] for each in (change, *with_it) for id_ in each.commit_ids]
        people = unique_everseen(snapshot.people.by_identity[commit.author_id] for commit in commits)
        return Highlight(
            repo=snapshot.repos.by_history[change.history_id].name,
            kind=change.kind,
            text=snapshot.redact(self.text_of(change)),
            people=tuple(map(snapshot.person_ref, people)),
            commits=tuple(map(self._cite, commits)),
        )

    def _cite(self, commit: CommitRow) -> CommitEvidence:
        """Without a forge, a merge or a trailer may still give the number of its pull request."""
        cited, number = self._snapshot.cite(commit), pull_request_in(self._references.get(commit.id, ()))
        return cited.model_copy(update={"pull_number": number}) if number and not cited.pull_number else cited
