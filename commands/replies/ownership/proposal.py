"""What CODEOWNERS should say: a line for each finding, and the whole file."""

from answers.results.owners import (
    DeadRule,
    Handle,
    MalformedLine,
    OverriddenRule,
    OwnersAudit,
    StaleRule,
    UnownedFolder,
)
from domain.phrases import joined

_CATCH_ALLS = ("*", "**", "/**", "**/*", ".*")


def proposed_line(finding: MalformedLine | DeadRule | StaleRule | UnownedFolder) -> str:
    """What cannot be mended is turned into a comment."""
    match finding:
        case MalformedLine():
            return finding.mended or f"# {finding.written}"
        case DeadRule():
            return joined(" ", finding.new_pattern or f"# {finding.pattern}", *finding.owners)
    kept = finding.kept if isinstance(finding, StaleRule) else ()
    owners = [*kept, *filter(None, map(_written, finding.proposed))]
    # A line with a made-up login would be skipped.
    unknown = " and ".join(each.person.name for each in finding.proposed if not _written(each))
    remark = f"# add the login of {unknown}" if unknown else ""
    if owners:
        return joined(" ", finding.pattern, *owners, remark)
    return joined(": ", f"# {finding.pattern} needs an owner", unknown)


def proposed_file(audit: OwnersAudit) -> list[str]:
    """The last matching line wins, so an overridden rule moves down, and a new one goes near the top."""
    lines = {number: [str(line)] for number, line in enumerate(audit.lines, 1)}
    for finding in audit.findings:
        if isinstance(finding, MalformedLine | DeadRule | StaleRule):
            lines[finding.line] = [proposed_line(finding)]
    moved: dict[int, list[str]] = {}
    for finding in audit.findings:
        if isinstance(finding, OverriddenRule):
            moved.setdefault(finding.by_line, []).extend(
                lines.pop(finding.line) + moved.pop(finding.line, [])
            )
    whole = [line for number, own in lines.items() for line in (*own, *moved.get(number, ()))]
    first_words = ["".join(line.split()[:1]) for line in whole]
    first_rule = next((at for at, word in enumerate(first_words) if word and word[0] != "#"), len(whole))
    start = max((at + 1 for at, word in enumerate(first_words) if word in _CATCH_ALLS), default=first_rule)
    folders = sorted(
        (each for each in audit.findings if isinstance(each, UnownedFolder)), key=lambda each: each.folder
    )
    new = list(map(proposed_line, folders))
    return [*whole[:start], *new, *whole[start:]]


def _written(handle: Handle) -> str | None:
    return handle.written or next(iter(handle.person.emails), None)
