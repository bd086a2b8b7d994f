"""Whom CODEOWNERS lists for some paths, as people."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from answers.resolving.teams import people_on, teams_by_name
from answers.results.advice import CodeOwner, OwnerState
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import PathTree
from answers.snapshot.pull_reads import PullRequest
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.forges import ForgeKind, PullState
from domain.git.codeowners import CodeOwners, Rule, is_group
from domain.git.work import is_active

_MOST_OWNERS = 8
_MOST_TEAMMATES = 4
_MOST_FILES = 500

_parsed = lru_cache(maxsize=600)(CodeOwners)


class Owner(NamedTuple):
    written: str
    people: Sequence[Person]  # none if it is not known who that is
    is_withheld: bool  # they have opted out

    @property
    def is_team(self) -> bool:
        return is_group(self.written)

    def state(self, last_at: int | None, newest: int) -> OwnerState:
        if not self.people:
            return OwnerState.TEAM if self.is_team else OwnerState.UNKNOWN
        if all(person.deactivated for person in self.people):
            return OwnerState.DEACTIVATED
        return (
            OwnerState.ACTIVE if last_at is not None and is_active(last_at, newest) else OwnerState.INACTIVE
        )


def owners_file(repo: Repo) -> CodeOwners:
    is_on_gitea = repo.organization is not None and repo.organization.forge == ForgeKind.GITEA
    return _parsed(repo.history.codeowners if repo.history else "", is_on_gitea)


def owner_of(snapshot: Snapshot, written: str) -> Owner:
    name, people = written.removeprefix("@"), snapshot.people
    if is_group(written):
        team = teams_by_name(snapshot).get(name.casefold())
        return Owner(written, people_on(snapshot, team) if team else (), False)
    found = people.with_login(name) or list(map(people.get, people.names.exact(name)))
    is_withheld = snapshot.redact(written) != written or (len(found) == 1 and not found[0].name)
    return Owner(written, found if len(found) == 1 else (), is_withheld)


def listed_owners(
    snapshot: Snapshot,
    repo: Repo,
    files: Mapping[str, Mapping[Person, int]],
    ranked: Sequence[Person],
    authors: Collection[Person] = (),
    pull: PullRequest | None = None,
) -> tuple[CodeOwner, ...]:
    """`files` say when each person last worked on them.

    Those who are missing from an open pull request come first. Any one owner of a line will do for it.
    """
    if repo.history is None or not repo.history.codeowners:
        return ()
    file, tree = owners_file(repo), snapshot.reads.tree(repo.history)
    rules = {path: list(file.rules_for(f"{path}/" if tree.under(path) else path)) for path in files}
    # A folder that has no owner as a whole gets the rules of its parts.
    in_parts = [path for path, own in rules.items() if not own and pull is None and tree.under(path)]
    rules |= {folder: _rules_inside(file, tree, folder) for folder in in_parts}
    paths_of: dict[str, dict[str, None]] = defaultdict(dict)
    for path, own in rules.items():
        for name in (name for rule in own for name in rule.owners):
            paths_of[name][path] = None
    owners = {name: owner_of(snapshot, name) for name in paths_of}
    missing = _missing_from(pull, chain(*rules.values()), owners, authors) if pull else set()
    order = {person: at for at, person in enumerate(ranked)}

    def described(owner: Owner) -> CodeOwner:
        able = [person for person in owner.people if person.can_be_asked]
        moments = (files[path].get(person) for path in paths_of[owner.written] for person in able)
        last_at = max((at for at in moments if at is not None), default=None)
        teammates = sorted(
            (each for each in able if owner.is_team and each not in authors),
            key=lambda each: order.get(each, len(order)),
        )
        return CodeOwner(
            owner=snapshot.redact(owner.written),
            person=snapshot.person_ref(owner.people[0]) if owner.people and not owner.is_team else None,
            teammates=tuple(map(snapshot.person_ref, teammates[:_MOST_TEAMMATES])),
            more_teammates=max(0, len(teammates) - _MOST_TEAMMATES),
            paths=tuple(paths_of[owner.written]),
            state=owner.state(last_at, repo.newest),
            last_at=last_at,
            is_missing=owner.written in missing,
            owns_only_parts=set(in_parts).issuperset(paths_of[owner.written]),
        )

    shown = sorted(
        (each for each in owners.values() if not each.is_withheld),
        key=lambda each: each.written not in missing,
    )
    return tuple(map(described, shown[:_MOST_OWNERS]))


def _takes_part(owner: Owner, pull: PullRequest) -> bool:
    is_asked_as_team = owner.is_team and owner.written.rpartition("/")[2].casefold() in map(
        str.casefold, pull.asked_teams
    )
    return is_asked_as_team or any(
        person in pull.asked or person in (pull.reviewed or ()) for person in owner.people
    )


def _rules_inside(file: CodeOwners, tree: PathTree, folder: str) -> list[Rule]:
    inside = [row.path for row in tree.under(folder) if row.present][:_MOST_FILES]
    return [rule for rule in file.rules if any(map(rule.covers, inside))]


def _missing_from(
    pull: PullRequest, rules: Iterable[Rule], owners: Mapping[str, Owner], authors: Collection[Person]
) -> set[str]:
    """Returns the owners of the rules in which only its authors take part in an open pull request."""
    unmet = (
        rule
        for rule in rules
        if pull.state is PullState.OPEN and not any(_takes_part(owners[name], pull) for name in rule.owners)
    )
    return {
        name
        for rule in unmet
        for name in rule.owners
        if not (owners[name].people and set(authors).issuperset(owners[name].people))
    }
