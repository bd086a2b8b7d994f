"""What is wrong or out of date in a CODEOWNERS file."""

from answers.results.advice import OwnerState
from answers.results.assumptions import Assumption
from answers.results.common import Freshness, PersonRef, Result
from domain.people.redaction import Redacted


class Handle(Result):
    person: PersonRef
    written: str | None  # as CODEOWNERS would have it, if their login is known


class MalformedLine(Result):
    """The forge skips it."""

    line: int
    written: Redacted
    mended: Redacted | None


class OverriddenRule(Result):
    """Later lines win for all its files."""

    line: int
    pattern: str
    by_line: int  # the last of those
    by_pattern: str


class DeadRule(Result):
    """It matches no file."""

    line: int
    pattern: str
    owners: tuple[Redacted, ...]
    new_pattern: str | None  # for where its files have moved


class StaleOwner(Result):
    owner: Redacted
    state: OwnerState
    last_at: int | None  # their latest edit or review there
    likely: Handle | None = None  # whose login it may be


class StaleRule(Result):
    line: int
    pattern: str
    stale: tuple[StaleOwner, ...]
    kept: tuple[Redacted, ...]  # with any login that cannot be checked
    proposed: tuple[Handle, ...]


class UnownedFolder(Result):
    folder: str
    commits: int  # in the last year of the history
    pattern: str
    proposed: tuple[Handle, ...]


OwnersProblem = MalformedLine | OverriddenRule | DeadRule | StaleRule | UnownedFolder


class OwnersAudit(Result):
    repo: str
    rules: int
    findings: tuple[OwnersProblem, ...]  # all of them
    lines: tuple[Redacted, ...]  # of the file as it is
    knows_logins: bool  # its forge is connected
    assumptions: tuple[Assumption, ...]
    freshness: Freshness
