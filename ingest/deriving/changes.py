"""A history's changes: a pull request is one, and so is a commit that stands alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from domain.changelogs.files import is_changelog, is_fragment
from domain.classifying.file_roles import is_code
from domain.classifying.kinds.classifier import CommitKind, commit_kind, labelled_kind
from domain.classifying.kinds.features import PRODUCT, part_of
from domain.git.commits import FileChange
from domain.highlights.consequence import Facts
from domain.highlights.headlines import best_title, is_vague
from domain.highlights.kinds import ChangeKind, kind_labelled
from domain.highlights.notices import changes_the_licence, is_licence_file, notice_in_title
from domain.index.postings import Flags, Records
from domain.themes.subjects import Subject, read_subject
from ingest.deriving.material import Material
from storage.derived.words import MOST_TITLED
from storage.git import notes
from storage.git.notes import Headline, Landed

_BESIDE_THE_PRODUCT = re.compile(
    r"ci|docs?|documentation|examples?|gha|readme|tst|testing|tests?|(?:ci|tests?|docs?)[/-].*"
)
_KINDS = {
    CommitKind.FEATURE: ChangeKind.FEATURE,
    CommitKind.FIX: ChangeKind.FIX,
    CommitKind.OTHER: ChangeKind.OTHER,
}
# A repository with less product than this, by its files and by its commits, is for its docs, tests or CI.
_LEAST_PRODUCT = 0.1
_MOST_EDITS = 200
_NO_HEADLINE, _NOT_LANDED = Headline("", None), Landed(0, "", [])


@dataclass
class Change:
    commits: list[int]  # their positions, the weightiest first
    subject: Subject
    kind: ChangeKind
    facts: Facts


class _Sizes(NamedTuple):
    """As in `Facts`."""

    product_lines: int
    product_files: int
    test_lines: int
    docs_lines: int
    new_code: int
    code: int


class ChangeReader:
    def __init__(self, connection: Connection, material: Material, records: Records) -> None:
        history, edits = material.history, material.edits
        self._material, self._weights = material, records["weight"].tolist()
        self._headlines = notes.headlines_of(connection, history)
        self._landed = _titled(notes.merged_under(connection, history)) | _titled(
            notes.pulled_under(connection, history)
        )
        self._explained = notes.explained_among(connection, history)
        self._is_new = np.zeros(len(edits.file), bool)
        self._is_new[np.unique(edits.file, return_index=True)[1]] = True
        self._on_the_licence = set(
            edits.commit[edits.to_files([is_licence_file(file.path) for file in edits.files])].tolist()
        )
        self._parts = [part_of(file.path, True) if file.authored else "" for file in edits.files]
        self._is_for_upkeep = self._has_hardly_any_product()
        self._sizes = self._all_sizes()

    def changes(self) -> Iterator[Change]:
        """Yields the changes of the commits that are to be read, in the order of their first commits."""
        material, groups = self._material, defaultdict[int | str, list[int]](list)
        is_upkeep = material.is_upkeep.tolist()
        for at in material.positions_to_read:
            landed = None if is_upkeep[at] else self._landed.get(material.commits[at].id)
            groups[landed.change if landed else f"alone {at}"].append(at)
        authors = material.events.commits.authors.tolist()
        earlier = Counter(authors[: material.start])
        for commits in groups.values():
            commits.sort(key=lambda at: -self._weights[at])
            yield self._change(commits, earlier[authors[commits[0]]])
            earlier[authors[commits[0]]] += len(commits)

    def _change(self, commits: list[int], earlier_commits: int) -> Change:
        lead = self._material.commits[commits[0]]
        headline, landed = self._headlines.get(lead.id, _NO_HEADLINE), self._landed.get(lead.id, _NOT_LANDED)
        title = (
            best_title([landed.title, headline.text, lead.subject])
            if landed.title or headline.text
            else lead.subject
        )
        subject = self._material.subject_at(commits[0]) if title == lead.subject else read_subject(title)
        sizes = _Sizes(*map(sum, zip(*(self._sizes[at] for at in commits), strict=True)))
        labelled = labelled_kind(subject.labels)
        kind = _KINDS[self._commit_kind(commits, title) if title != lead.subject else CommitKind(lead.kind)]
        if (on_the_forge := kind_labelled(landed.labels)) in (
            ChangeKind.FEATURE,
            ChangeKind.FIX,
        ) and labelled is None:
            kind = on_the_forge or kind
        facts = Facts(
            subject=subject,
            kind=kind,
            is_labelled=labelled is not None or kind is on_the_forge,
            product_lines=sizes.product_lines,
            product_files=sizes.product_files,
            test_lines=sizes.test_lines,
            docs_lines=sizes.docs_lines,
            creates_code=sizes.new_code > 0,
            changes_code=sizes.code > 0,
            has_explanation=lead.id in self._explained,
            earlier_commits=earlier_commits,
        )
        notice = self._notice(commits, title, facts, on_the_forge)
        return Change(
            commits, subject, notice or self._upkeep(commits[0], facts, on_the_forge) or kind, facts
        )

    def _notice(
        self, commits: Sequence[int], title: str, facts: Facts, on_the_forge: ChangeKind | None
    ) -> ChangeKind | None:
        material = self._material
        if material.is_reverted[commits[0]] or title.lower().startswith("revert"):
            return None
        for at in self._on_the_licence.intersection(commits):
            if changes_the_licence(
                facts.subject,
                [
                    (each.path, each.lines, each.status == "A")
                    for each in self._edits([at], len(material.edits.file))
                ],
            ):
                return ChangeKind.LICENCE
        if _is_beside_the_product(facts.subject):
            return None
        marks = [self._headlines.get(material.commits[at].id, _NO_HEADLINE).kind for at in commits]
        if facts.product_lines or "!:" in title:
            marks += [
                notice_in_title(material.commits[at].subject, material.subject_at(at)) for at in commits
            ]
            marks.append(
                notice_in_title(title, facts.subject)
                if title != material.commits[commits[0]].subject
                else None
            )
        return min(
            (mark for mark in (*marks, on_the_forge) if mark is not None and mark.is_a_notice), default=None
        )

    def _upkeep(self, lead: int, facts: Facts, on_the_forge: ChangeKind | None) -> ChangeKind | None:
        if self._material.is_upkeep[lead] or facts.subject.is_bump:
            return ChangeKind.ROUTINE
        labels = facts.subject.labels
        # A clone may lack a commit's files.
        is_beside = not facts.product_lines and bool(self._material.edits_of(lead, 1))
        if is_beside or _is_beside_the_product(facts.subject):
            return ChangeKind.OTHER if self._is_for_upkeep else ChangeKind.UPKEEP
        is_a_chore = labelled_kind(labels) is CommitKind.OTHER and "perf" not in labels
        return ChangeKind.UPKEEP if is_a_chore or on_the_forge is ChangeKind.UPKEEP else None

    def _commit_kind(self, commits: Sequence[int], title: str) -> CommitKind:
        """Classifies a change by its title, or else by its weightiest commit."""
        edits = self._edits(commits, _MOST_EDITS)
        kind = commit_kind(title, "", edits, {each.path for each in edits})
        return kind or CommitKind(self._material.commits[commits[0]].kind)

    def _edits(self, commits: Sequence[int], most: int) -> list[FileChange]:
        edits = self._material.edits
        return [
            FileChange(
                edits.files[edits.file[at]].path, "A" if self._is_new[at] else "M", int(edits.lines[at]), 0
            )
            for commit in commits
            for at in self._material.edits_of(commit, most)
        ]

    def _in_parts(self, *parts: str) -> Flags:
        return self._material.edits.to_files([part in parts for part in self._parts])

    def _has_hardly_any_product(self) -> bool:
        edits = self._material.edits
        present = [part for part, file in zip(self._parts, edits.files, strict=True) if file.present and part]
        commits = len(np.unique(edits.commit[self._in_parts(PRODUCT)]))
        return present.count(PRODUCT) <= _LEAST_PRODUCT * len(present) and commits <= _LEAST_PRODUCT * len(
            self._weights
        )

    def _all_sizes(self) -> list[list[int]]:
        """Returns the fields of `_Sizes` for each commit."""
        edits = self._material.edits
        # A list of names, such as THANKS, has no ending.
        has_a_type = edits.to_files(
            [
                "." in file.basename or part != PRODUCT
                for file, part in zip(edits.files, self._parts, strict=True)
            ]
        )
        product = self._in_parts(PRODUCT, "build") & has_a_type & (edits.lines > 0)
        code = self._in_parts(PRODUCT) & edits.to_files([is_code(file.path) for file in edits.files])
        tests, docs = self._in_parts("test", "benchmark"), self._in_parts("docs", "example")
        # That a change has a line in the changelog is for the changelog itself to say.
        docs &= ~edits.to_files([is_changelog(file.path) or is_fragment(file.path) for file in edits.files])
        columns = [
            edits.lines * product,
            product,
            edits.lines * tests,
            edits.lines * docs,
            code & self._is_new,
            code,
        ]
        sums = [np.bincount(edits.commit, column, len(self._weights)) for column in columns]
        return list(np.array(sums, np.int64).T.tolist())


def _titled(landed: Mapping[int, Landed]) -> dict[int, Landed]:
    """A large pull request, or one whose title says nothing, is a branch that was merged."""
    sizes = Counter(each.change for each in landed.values())
    return {
        id_: each
        for id_, each in landed.items()
        if sizes[each.change] == 1 or (sizes[each.change] <= MOST_TITLED and not is_vague(each.title))
    }


def _is_beside_the_product(subject: Subject) -> bool:
    return any(map(_BESIDE_THE_PRODUCT.fullmatch, subject.labels))
