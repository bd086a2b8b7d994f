"""Words what CODEOWNERS lists, and `/bus-factor owners`."""

from collections.abc import Sequence

from answers.requests import OwnersRequest
from answers.results.advice import CodeOwner, OwnerState
from answers.results.owners import DeadRule, Finding, Handle, OwnersAudit, StaleOwner, StaleRule
from commands.replies.buttons import add_paging
from commands.replies.notes import assumption_lines, source_notes
from commands.replies.reply import Credit, Line, Reply, Section, bold, code
from domain.months import month_of
from domain.phrases import counted, joined, listed, month_name

_NOTES = {
    OwnerState.TEAM: " (a team)",
    OwnerState.UNKNOWN: ": no recent work found under this name",
    OwnerState.DEACTIVATED: ": their Slack account is deactivated",
    OwnerState.INACTIVE: ": no recent work here",
    OwnerState.ACTIVE: "",
}


def owners_sections(owners: Sequence[CodeOwner], names_files: bool) -> list[Section]:
    parts = {"Code owners who are not asked yet": True, "Listed in CODEOWNERS": False}
    return [
        Section([[bold(title)]], lines)
        for title, are_missing in parts.items()
        if (lines := [_owner_line(owner, names_files) for owner in owners if owner.is_missing is are_missing])
    ]


def owners_line(owners: Sequence[CodeOwner]) -> list[Line]:
    names = [each.person.name if each.person else each.owner for each in owners if not each.owns_only_parts]
    return [[f"CODEOWNERS lists {listed(names, 2)}."]] if names else []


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


def audit_reply(audit: OwnersAudit) -> Reply:
    reply = Reply(
        f"CODEOWNERS in {audit.repo}",
        lead=[*assumption_lines(audit.assumptions), [_verdict(audit)]],
        subject=audit.repo,
    )
    reply.sections = [_section(each, audit.knows_logins) for each in audit.findings]
    proposed = (
        handle.person for each in audit.findings if not isinstance(each, DeadRule) for handle in each.proposed
    )
    reply.people = [Credit(person, 0) for person in dict.fromkeys(proposed)]
    reply.total_people = len(reply.people)
    add_paging(reply, audit.listed, OwnersRequest(audit.repo))
    reply.notes += source_notes(audit.freshness)
    if not audit.knows_logins and audit.rules:
        reply.notes.append(
            "Its forge is not connected, so teams, reviews there and most logins are unknown: "
            "check an owner before you drop them."
        )
    if audit.findings:
        reply.notes.append(
            "These are proposals, to be agreed with the people in them. I change nothing on the forge."
        )
    return reply


def _verdict(audit: OwnersAudit) -> str:
    troubles = [
        f"{counted(count, noun)} {what}"
        for count, noun, what in (
            (audit.dead_rules, "rule", "for no file"),
            (audit.stale_rules, "rule", "with an owner to check"),
            (audit.unowned_folders, "busy folder", "with no owner"),
        )
        if count
    ]
    size = (
        f"It has {counted(audit.rules, 'rule')}."
        if audit.rules
        else "It has no CODEOWNERS file with any rule."
    )
    return f"{size} I found {listed(troubles) or 'nothing out of date'}."


def _section(finding: Finding, knows_logins: bool) -> Section:
    if isinstance(finding, DeadRule):
        moved = (
            "They have moved, so replace it with:"
            if finding.new_pattern
            else "Delete it, or replace it with:"
        )
        line = joined(" ", finding.new_pattern or f"# {finding.pattern}", *finding.owners)
        return Section(
            [
                [bold(f"Line {finding.line}: "), code(finding.pattern), f" matches no files. {moved}"],
                [code(line)],
            ]
        )
    names = (
        f" Most at work there: {listed([each.person.name for each in finding.proposed])}."
        if finding.proposed
        else ""
    )
    if isinstance(finding, StaleRule):
        owners = [*finding.kept, *map(_written, finding.proposed)]
        # Without the forge, an unknown login may be that of the very person who is proposed.
        is_in_doubt = not knows_logins and any(each.state is OwnerState.UNKNOWN for each in finding.stale)
        advice = (
            "If that login is nobody's who works here, replace it with:"
            if is_in_doubt
            else "Replace it with:"
        )
        heading: Line = [
            bold(f"Line {finding.line}: "),
            code(finding.pattern),
            f". {'; '.join(map(_stale, finding.stale))}.{names} {advice}",
        ]
    else:
        owners = list(map(_written, finding.proposed))
        heading = [
            bold(finding.folder),
            f" has no owner, and had {counted(finding.commits, 'commit')} in the last "
            f"year.{names} Add above the other lines:",
        ]
    return Section(
        [
            heading,
            [
                code(
                    joined(" ", finding.pattern, *owners) if owners else f"# {finding.pattern} needs an owner"
                )
            ],
        ]
    )


def _written(handle: Handle) -> str:
    return handle.written or next(iter(handle.person.emails), f"@<{handle.person.name}'s login>")


def _stale(owner: StaleOwner) -> str:
    if owner.state is OwnerState.UNKNOWN:
        return f"{owner.owner} is not known here"
    if owner.state is OwnerState.DEACTIVATED:
        return f"{owner.owner} is deactivated in Slack"
    since = f" since {month_name(month_of(owner.last_at))}" if owner.last_at else ""
    return f"{owner.owner} has no commit or review there{since}"
