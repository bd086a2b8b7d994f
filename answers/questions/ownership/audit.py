"""Sets a CODEOWNERS file against the real work, and proposes a line for each thing that is out of date."""

from collections import Counter
from collections.abc import Iterator, Sequence

from answers.questions.ownership.files import File, Holdings
from answers.questions.ownership.listed import Owner, owner_of, owners_file
from answers.requests import OwnersRequest
from answers.resolving.repos import require_history, resolve_repo
from answers.results.advice import OwnerState
from answers.results.assumptions import Assumption, Moved, Submodule
from answers.results.common import Listed
from answers.results.owners import (
    DeadRule,
    Finding,
    Handle,
    OwnersAudit,
    StaleOwner,
    StaleRule,
    UnownedFolder,
)
from answers.results.unresolved import Obstacle
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from domain.forges import ForgeKind
from domain.git.codeowners import Rule
from domain.git.work import ACTIVE_WITHIN
from domain.months import FOREVER

_BUSY = 5  # commits in the last year of the history
_PROPOSED = 2


def audit_owners(snapshot: Snapshot, request: OwnersRequest) -> OwnersAudit:
    assumptions: list[Assumption] = []
    repo = resolve_repo(snapshot, request.repo, assumptions)
    audit = _Audit(snapshot, Holdings(snapshot, repo, require_history(repo, Obstacle.NO_GIT_FOR_BUS_FACTOR)))
    findings: list[Finding] = [*filter(None, map(audit.of_rule, audit.file.rules)), *audit.unowned_folders()]
    listed = Listed.of(len(findings), request.window)
    return OwnersAudit(
        repo=repo.name,
        rules=len(audit.file.rules),
        findings=tuple(findings[listed.start : listed.end]),
        listed=listed,
        dead_rules=sum(isinstance(each, DeadRule) for each in findings),
        stale_rules=sum(isinstance(each, StaleRule) for each in findings),
        unowned_folders=sum(isinstance(each, UnownedFolder) for each in findings),
        knows_logins=repo.forge is not None,
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


class _Audit:
    def __init__(self, snapshot: Snapshot, holdings: Holdings) -> None:
        self._snapshot, self._holdings, self._history = snapshot, holdings, holdings.history
        self._tree, self.file = snapshot.reads.tree(holdings.history), owners_file(holdings.repo)
        self._present = [row.path for row in self._tree.under("") if row.present]
        self._owners = {name: owner_of(snapshot, name) for rule in self.file.rules for name in rule.owners}

    def of_rule(self, rule: Rule) -> Finding | None:
        redact = self._snapshot.redact
        if not any(map(rule.covers, self._present)):
            place = self._tree.place(rule.written.replace("\\", "").removesuffix("/.*").strip("/*"))
            fate = place.fate if place else None
            moved = (
                fate.to
                if isinstance(fate, Moved) and not fate.later_deleted
                else fate.moved_to
                if isinstance(fate, Submodule)
                else None
            )
            pattern = self.file.pattern_for(moved, place.is_file) if place and moved else None
            return DeadRule(
                line=rule.line,
                pattern=rule.written,
                owners=tuple(map(redact, rule.owners)),
                new_pattern=pattern,
            )
        files = [file for file in self._holdings.files if rule.covers(file.path)]
        stale = {name: found for name in rule.owners if (found := self._staleness(self._owners[name], files))}
        if not stale:
            return None
        kept = [name for name in rule.owners if name not in stale]
        besides = [
            person
            for name in rule.owners
            if not self._owners[name].is_team
            for person in self._owners[name].people
        ]
        return StaleRule(
            line=rule.line,
            pattern=rule.written,
            stale=tuple(stale.values()),
            kept=tuple(map(redact, kept)),
            proposed=self._proposed(files, besides)[: max(_PROPOSED - len(kept), 0)],
        )

    def unowned_folders(self) -> Iterator[UnownedFolder]:
        history = self._history
        lately = self._snapshot.reads.commits_during(history, (history.last_at - ACTIVE_WITHIN, FOREVER))
        busy = Counter(commit.area for commit in lately if commit.area and not commit.is_routine)
        told: list[str] = []
        for folder, commits in sorted(busy.items(), key=lambda each: (-each[1], each[0])):
            files = self._holdings.under(folder) if commits >= _BUSY else []
            unowned = [file for file in files if not self.file.owners_of(file.path)]
            # A line for a folder covers those within it.
            if len(unowned) * 2 > len(files) and not any(folder.startswith(f"{each}/") for each in told):
                told.append(folder)
                yield UnownedFolder(
                    folder=folder,
                    commits=commits,
                    pattern=self.file.pattern_for(folder, is_file=False),
                    proposed=self._proposed(unowned, []),
                )

    def _staleness(self, owner: Owner, files: Sequence[File]) -> StaleOwner | None:
        last_at = max(
            (file.last_at[each] for file in files for each in owner.people if each in file.last_at),
            default=None,
        )
        state = owner.state(last_at, self._history.last_at)
        if state is OwnerState.TEAM and self._knows_all_teams(owner):
            state = OwnerState.UNKNOWN
        # Where nobody has had anything to do, an owner has missed nothing.
        is_quiet = not any(
            self._history.last_at - at <= ACTIVE_WITHIN for file in files for at in file.last_at.values()
        )
        is_gone = not any(each in self._holdings.active for each in owner.people)
        if (
            owner.is_withheld
            or state in (OwnerState.ACTIVE, OwnerState.TEAM)
            or (state is OwnerState.INACTIVE and is_quiet and not (is_gone and files))
        ):
            return None
        return StaleOwner(owner=self._snapshot.redact(owner.written), state=state, last_at=last_at)

    def _knows_all_teams(self, owner: Owner) -> bool:
        """On Gitea a member is shown only their own. On GitHub a secret team cannot own code."""
        snapshot, organization = self._snapshot, self._holdings.repo.organization
        if organization is None or not owner.written.casefold().startswith(
            f"@{organization.login.casefold()}/"
        ):
            return False
        sees_some = any(team.organization_id == organization.id for team in snapshot.sight.teams)
        return sees_some and (snapshot.shows_addresses or organization.forge == ForgeKind.GITHUB)

    def _proposed(self, files: Sequence[File], besides: Sequence[Person]) -> tuple[Handle, ...]:
        return tuple(map(self._handle, self._holdings.best_placed(files, besides)[:_PROPOSED]))

    def _handle(self, person: Person) -> Handle:
        organization = self._holdings.repo.organization
        logins = [login for url, login in person.accounts if organization and url == organization.url]
        # The file's own spelling of somebody is known to work.
        written = [
            name
            for name, owner in self._owners.items()
            if name[0] == "@" and not owner.is_team and list(owner.people) == [person]
        ]
        handles = [
            *(f"@{login}" for login in logins),
            *written,
            *(f"@{login}" for login in sorted(person.logins) if not organization),
        ]
        return Handle(person=self._snapshot.person_ref(person), written=next(iter(handles), None))
