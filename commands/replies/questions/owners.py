"""Words what CODEOWNERS lists."""

from collections.abc import Sequence

from answers.results.advice import CodeOwner, OwnerState
from commands.replies.reply import Line, Section, titled_sections
from domain.months import month_of
from domain.phrases import listed, month_name

_NOTES = {
    OwnerState.TEAM: " (a team)",
    OwnerState.UNKNOWN: ": no recent work found under this name",
    OwnerState.DEACTIVATED: ": their Slack account is deactivated",
    OwnerState.INACTIVE: ": no recent work here",
    OwnerState.ACTIVE: "",
}


def owners_sections(owners: Sequence[CodeOwner], names_files: bool) -> list[Section]:
    missing = [_owner_line(owner, names_files) for owner in owners if owner.is_missing]
    others = [_owner_line(owner, names_files) for owner in owners if not owner.is_missing]
    return titled_sections({"Code owners who are not asked yet": missing, "Listed in CODEOWNERS": others})


def owners_line(owners: Sequence[CodeOwner]) -> list[Line]:
    of_all = [each for each in owners if not each.owns_only_parts]
    names = [each.person.name if each.person else each.owner for each in of_all or owners]
    return [[f"CODEOWNERS lists {listed(names, 2)}{'' if of_all else ' for parts of it'}."]] if names else []


def _owner_line(owner: CodeOwner, names_files: bool) -> Line:
    label: str = owner.owner
    if owner.person:
        label = f"{label} ({owner.person.name})" if label.startswith("@") else owner.person.name
    elif owner.teammates:
        more = [f"{owner.more_teammates:,} more"] if owner.more_teammates else []
        label = f"{label} ({listed([*(each.name for each in owner.teammates), *more])})"
    names = listed([path.rpartition("/")[2] for path in owner.paths], 3)
    files = f", for parts of {names}" if owner.owns_only_parts else f", for {names}" if names_files else ""
    note = _NOTES[owner.state]
    if owner.state is OwnerState.INACTIVE and owner.last_at is not None:
        note += f", none since {month_name(month_of(owner.last_at))}"
    return [label + files + note]
