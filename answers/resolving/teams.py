"""Which team a name means, and who is on it."""

from rapidfuzz import fuzz

from answers.resolving.repos import unresolved
from answers.results.assumptions import Assumption, Corrected
from answers.results.unresolved import Sought
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from domain.likeness import Match, is_mistyped, squash
from storage.forges.organizations import TeamRow


def teams_by_name(snapshot: Snapshot) -> dict[str, TeamRow]:
    """Returns the teams under the names that CODEOWNERS uses, without the `@`."""
    organizations = snapshot.repos.organizations
    return {
        f"{organizations[team.organization_id].login}/{team.slug}".casefold(): team
        for team in snapshot.visible.teams
    }


def people_on(snapshot: Snapshot, team: TeamRow) -> list[Person]:
    """Returns the team's people in the order of their names, including the unnamed."""
    people = {
        person for id_ in team.members if (person := snapshot.people.by_identity.get(id_)) and person.is_human
    }
    return sorted(people, key=lambda person: (person.name.casefold(), person.id))


def resolve_team(snapshot: Snapshot, text: str, assumptions: list[Assumption]) -> tuple[str, TeamRow]:
    teams, typed = teams_by_name(snapshot), squash(text)
    spellings = {name: {squash(name), squash(team.slug), squash(team.title)} for name, team in teams.items()}
    exact = [name for name, own in spellings.items() if {typed, f"{typed}team", f"team{typed}"} & own]
    words = set(text.casefold().split())
    found = (
        exact
        or [
            name
            for name, team in teams.items()
            if words <= {*team.slug.split("-"), *team.title.casefold().split()}
        ]
        or [name for name, team in teams.items() if is_mistyped(text, team.slug)]
    )
    if len(found) != 1:
        nearest = [name for name, team in teams.items() if fuzz.WRatio(typed, squash(team.slug)) >= 70]
        raise unresolved(Sought.TEAM, text, Match(found, nearest=nearest))
    if not exact:
        assumptions.append(Corrected(typed=text, meant=found[0]))
    return found[0], teams[found[0]]
