"""Words `/bus-factor owners`."""

from collections import Counter
from collections.abc import Sequence

from answers.requests import OwnersRequest
from answers.results.advice import OwnerState
from answers.results.owners import (
    DeadRule,
    Handle,
    MalformedLine,
    OverriddenRule,
    OwnersAudit,
    OwnersProblem,
    StaleOwner,
    StaleRule,
    UnownedFolder,
)
from commands.replies.buttons import button, page_of
from commands.replies.notes import assumption_lines, source_notes
from commands.replies.ownership.proposal import proposed_file, proposed_line
from commands.replies.reply import Credit, Line, Reply, Section, bold, code
from commands.requests.layout import Layout, Medium
from domain.months import month_of
from domain.phrases import counted, listed, month_name

_LINES_IN_A_MESSAGE = 40
_TROUBLES = {
    MalformedLine: ("line", "that the forge skips"),
    OverriddenRule: ("rule", "that a later one overrides"),
    DeadRule: ("rule", "for no file"),
    StaleRule: ("rule", "with an owner to check"),
    UnownedFolder: ("busy folder", "with no owner"),
}


def audit_reply(audit: OwnersAudit, request: OwnersRequest, layout: Layout) -> Reply:
    lead = [*assumption_lines(audit.assumptions), [_verdict(audit)]]
    reply = Reply(f"CODEOWNERS in {audit.repo}", lead=lead, subject=audit.repo)
    again, findings = OwnersRequest(audit.repo, as_file=request.as_file), audit.findings
    if request.as_file:
        lines = proposed_file(audit)
        most = _LINES_IN_A_MESSAGE if layout.medium is Medium.MESSAGE else len(lines) or 1
        reply.sections = [Section([], verbatim=page_of(lines, layout._replace(limit=most), reply, again))]
    else:
        findings = tuple(page_of(findings, layout, reply, again))
        reply.sections = list(map(_section, findings))
        if findings:
            reply.paging.append(button("As a whole file", OwnersRequest(audit.repo, as_file=True)))
    proposed = (
        handle.person
        for each in findings
        if isinstance(each, StaleRule | UnownedFolder)
        for handle in each.proposed
    )
    reply.people = [Credit(person, 0) for person in dict.fromkeys(proposed)]
    reply.total_people = len(reply.people)
    reply.notes += source_notes(audit.freshness)
    if not audit.knows_logins and audit.rules:
        reply.notes.append("Its forge is not connected, so teams, reviews there and most logins are unknown.")
    if audit.findings:
        reply.notes.append(
            "These are proposals, to be agreed with the people in them. I change nothing on the forge."
        )
    return reply


def _verdict(audit: OwnersAudit) -> str:
    counts = Counter(map(type, audit.findings))
    troubles = [
        f"{counted(counts[kind], noun)} {what}" for kind, (noun, what) in _TROUBLES.items() if counts[kind]
    ]
    size = (
        f"It has {counted(audit.rules, 'rule')}."
        if audit.rules
        else "It has no CODEOWNERS file with any rule."
    )
    return f"{size} I found {listed(troubles) or 'nothing out of date'}."


def _section(finding: OwnersProblem) -> Section:
    if isinstance(finding, OverriddenRule):
        overridden = f" has no effect: it is overridden by line {finding.by_line}, "
        advice: Line = [overridden, code(finding.by_pattern), ". Move it below that line."]
        return Section([[*_at(finding.line, finding.pattern), *advice]])
    return Section([_heading(finding), [code(proposed_line(finding))]])


def _heading(finding: MalformedLine | DeadRule | StaleRule | UnownedFolder) -> Line:
    match finding:
        case MalformedLine():
            rule = "An owner is an @login, an @org/team or an address, with spaces between."
            advice = f"{rule} Replace it with:" if finding.mended else "Mend it, or replace it with:"
            return [*_at(finding.line, finding.written), f" is malformed, so the forge skips it. {advice}"]
        case DeadRule():
            advice = (
                "They have moved, so replace it with:"
                if finding.new_pattern
                else "Delete it, or replace it with:"
            )
            return [*_at(finding.line, finding.pattern), f" matches no files. {advice}"]
        case StaleRule():
            is_unchanged = not finding.proposed and all(each.owner in finding.kept for each in finding.stale)
            advice = "It can stay as it is:" if is_unchanged else "Replace it with:"
            troubles = "; ".join(map(_stale, finding.stale))
            return [
                *_at(finding.line, finding.pattern),
                f". {troubles}.{_at_work(finding.proposed)} {advice}",
            ]
    lately = f"had {counted(finding.commits, 'commit')} in the last year"
    return [
        bold(finding.folder),
        f" has no owner, and {lately}.{_at_work(finding.proposed)} Add above the other lines:",
    ]


def _at(line: int, written: str) -> Line:
    return [bold(f"Line {line}: "), code(written)]


def _at_work(proposed: Sequence[Handle]) -> str:
    return f" Most at work there: {listed([each.person.name for each in proposed])}." if proposed else ""


def _stale(owner: StaleOwner) -> str:
    if owner.state is OwnerState.UNKNOWN:
        guess = f", and may be {owner.likely.person.name}" if owner.likely else ""
        return f"{owner.owner} is not known here{guess}"
    if owner.state is OwnerState.DEACTIVATED:
        return f"{owner.owner} is deactivated in Slack"
    since = f" since {month_name(month_of(owner.last_at))}" if owner.last_at else ""
    return f"{owner.owner} has no commit or review there{since}"
