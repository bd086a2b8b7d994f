"""Pieces of work."""

from answers.results.common import CommitEvidence, PersonRef, Result
from domain.people.redaction import Redacted


class Theme(Result):
    title: Redacted
    people: tuple[PersonRef, ...]  # in the order of their names
    commits: tuple[CommitEvidence, ...]  # the weightiest first
