"""Sets a CODEOWNERS file against the real work, and proposes a line for each thing that is out of date."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from answers.questions.ownership.files import File, Holdings
from answers.questions.ownership.listed import Owner, owner_of, owners_file
from answers.questions.ownership.successors import best_placed
from answers.requests import OwnersRequest
from answers.resolving.repos import require_history, resolve_repo
from answers.results.advice import OwnerState
from answers.results.assumptions import Assumption, Moved, Submodule
from answers.results.owners import (
    DeadRule,
    Handle,
    MalformedLine,
    OverriddenRule,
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
from domain.people.name_likeness import may_be_login_of
from domain.people.names import name_words

_BUSY = 5  # commits in the last year of the history
_PROPOSED = 2


def audit_owners(snapshot: Snapshot, request: OwnersRequest) -> OwnersAudit:
    assumptions: list[Assumption] = []
    repo = resolve_repo(snapshot, request.repo, assumptions)
    audit = _Audit(snapshot, Holdings(snapshot, repo, require_history(repo, Obstacle.NO_GIT_FOR_BUS_FACTOR)))
    on_lines = [*audit.malformed_lines(), *filter(None, map(audit.of_rule, audit.file.rules))]
    return OwnersAudit(
        repo=repo.name,
        rules=len(audit.file.rules),
        findings=(*sorted(on_lines, key=lambda each: each.line), *audit.unowned_folders()),
        lines=tuple(map(snapshot.redact, audit.file.lines)),
        knows_logins=repo.forge is not None,
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


class _Audit:
    def __init__(self, snapshot: Snapshot, holdings: Holdings) -> None:
        self._snapshot, self._holdings, self._history = snapshot, holdings, holdings.history
        self._tree, self.file = snapshot.reads.tree(holdings.history), owners_file(holdings.repo)
        self._areas = snapshot.reads.derived.areas_of(holdings.repo)
        self._present = [row.path for row in self._tree.under("") if row.present]
        self._owners = {name: owner_of(snapshot, name) for rule in self.file.rules for name in rule.owners}

    def malformed_lines(self) -> list[MalformedLine]:
        redact = self._snapshot.redact
        return [
            MalformedLine(line=line, written=redact(written), mended=redact(mended) if mended else None)
            for line, written, mended in self.file.skipped
        ]

    def of_rule(self, rule: Rule) -> DeadRule | OverriddenRule | StaleRule | None:
        if not (paths := list(filter(rule.covers, self._present))):
            return self._dead(rule)
        return self._overridden(rule, paths) or self._stale(rule)

    def _dead(self, rule: Rule) -> DeadRule:
        place = self._tree.place(rule.written.replace("\\", "").removesuffix("/.*").strip("/*"))
        match place and place.fate:
            case Moved(to=moved, later_deleted=None) | Submodule(moved_to=moved) if place and moved:
                pattern: str | None = self.file.pattern_for(moved, place.is_file)
            case _:
                pattern = None
        owners = tuple(map(self._snapshot.redact, rule.owners))
        return DeadRule(line=rule.line, pattern=rule.written, owners=owners, new_pattern=pattern)

    def _overridden(self, rule: Rule, paths: Sequence[str]) -> OverriddenRule | None:
        """A catch-all that every file has a closer rule for is doing its job."""
        winners: set[Rule] = set()
        for path in paths:
            if rule in (own := self.file.rules_for(path)):
                return None
            winners.update(each for each in own if each.line > rule.line)
        wider = [each for each in winners if each.owners != rule.owners and self._is_wider(each, rule)]
        last = max(wider, key=lambda each: each.line, default=None)
        return last and OverriddenRule(
            line=rule.line, pattern=rule.written, by_line=last.line, by_pattern=last.written
        )

    def _is_wider(self, later: Rule, rule: Rule) -> bool:
        own = [rule.covers(path) for path in filter(later.covers, self._present)]
        is_the_same = len(own) == sum(map(rule.covers, self._present))
        return not all(own) or (is_the_same and (later.covers("new") or not rule.covers("new")))

    def _stale(self, rule: Rule) -> StaleRule | None:
        files = [file for file in self._holdings.files if rule.covers(file.path)]
        last_at = self._last_at(files)
        stale = {
            name: found
            for name in rule.owners
            if (found := self._staleness(self._owners[name], files, last_at))
        }
        if not stale:
            return None
        # Without the forge, a login that is not known may be a maintainer's.
        is_unsure = self._holdings.repo.forge is None
        kept = [
            name
            for name in rule.owners
            if name not in stale or (is_unsure and stale[name].state is OwnerState.UNKNOWN)
        ]
        likely = [each.likely for each in stale.values() if each.likely]
        listed = [
            person
            for name in rule.owners
            if not self._owners[name].is_team
            for person in self._owners[name].people
        ]
        others = self._proposed(
            files, [*listed, *(self._snapshot.people.get(each.person.id) for each in likely)]
        )
        wanted = _PROPOSED - len(rule.owners) + len(stale) - len(likely)
        return StaleRule(
            line=rule.line,
            pattern=rule.written,
            stale=tuple(stale.values()),
            kept=tuple(map(self._snapshot.redact, kept)),
            proposed=(*([] if is_unsure else likely), *others[: max(wanted, 0)]),
        )

    def _last_at(self, files: Sequence[File]) -> dict[Person, int]:
        """Each person's latest work on the files, or in the area that has most of them."""
        paths = [file.path for file in files]
        held = [(sum(map(each.area.holds, paths)), each) for each in self._areas]
        # The deepest one wins, since an area's paths include those of the areas within it.
        _, area = max(held, key=lambda each: (each[0], len(each[1].area.key)), default=(0, None))
        rows = (
            area.records[["identity", "last_at"]].tolist()
            if area and any(map(area.area.holds, paths))
            else []
        )
        moments = [(at, person) for id_, at in rows if (person := self._snapshot.people.by_identity.get(id_))]
        moments += [(at, person) for file in files for person, at in file.last_at.items()]
        return {person: at for at, person in sorted(moments, key=lambda each: each[0])}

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

    def _staleness(
        self, owner: Owner, files: Sequence[File], moments: Mapping[Person, int]
    ) -> StaleOwner | None:
        last_at = max((moments[each] for each in owner.people if each in moments), default=None)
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
        likely = (
            self._likely_person(owner, moments) if state is OwnerState.UNKNOWN and not owner.is_team else None
        )
        return StaleOwner(
            owner=self._snapshot.redact(owner.written), state=state, last_at=last_at, likely=likely
        )

    def _likely_person(self, owner: Owner, moments: Mapping[Person, int]) -> Handle | None:
        """One who works on those files comes before the rest of the repository's people."""
        login = owner.written.removeprefix("@").partition("@")[0]
        for people in (moments, self._holdings.last):
            fitting = [
                person
                for person in people
                if person.can_be_asked
                and any(may_be_login_of(login, name_words(each)) for each in (person.name, *person.logins))
            ]
            if fitting:
                return self._handle(fitting[0]) if len(fitting) == 1 else None
        return None

    def _knows_all_teams(self, owner: Owner) -> bool:
        """On Gitea a member is shown only their own. On GitHub a secret team cannot own code."""
        snapshot, organization = self._snapshot, self._holdings.repo.organization
        if organization is None or not owner.written.casefold().startswith(
            f"@{organization.login.casefold()}/"
        ):
            return False
        sees_some = any(team.organization_id == organization.id for team in snapshot.visible.teams)
        return sees_some and (snapshot.shows_addresses or organization.forge == ForgeKind.GITHUB)

    def _proposed(self, files: Sequence[File], besides: Sequence[Person]) -> tuple[Handle, ...]:
        return tuple(map(self._handle, best_placed(self._holdings, files, besides)[:_PROPOSED]))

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
