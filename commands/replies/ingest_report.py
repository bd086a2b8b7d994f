"""Words an ingest's progress and its report."""

from commands.replies.reply import Line, Reply, Section, Status, code, titled_sections
from domain.phrases import counted, joined, listed
from ingest.publishing.report import Remark, Report
from ingest.run.work import ErasePerson, IngestRequest

_MOST_WARNINGS = 20


def progress_line(what: str, done: int, total: int) -> str:
    return f"{what}: {done:,} of {total:,}" if total else what


def summary(request: IngestRequest, report: Report) -> str:
    if isinstance(request, ErasePerson):
        return "Their names, addresses, pages and commit messages have been erased."
    counts = {
        "added": report.added,
        "updated": report.updated,
        "unchanged": report.unchanged,
        "removed": len(report.removed),
        "refused": len(report.refused),
    }
    if report.failed:
        counts["failed"] = len(report.failed)
    return joined(
        " ",
        ", ".join(f"{count:,} {word}" for word, count in counts.items()) + ".",
        f"Read {counted(report.commits, 'commit')}." if report.commits else "",
        f"Left out {counted(report.left_out, 'repository')}: forks, archived or by pattern."
        if report.left_out
        else "",
        f"Skipped {counted(report.skipped, 'stray file')}." if report.skipped else "",
    )


def report_reply(request: IngestRequest, report: Report) -> Reply:
    if report.ok:
        outcome = "done"
    else:
        outcome = "done, with problems" if report.added + report.updated + report.unchanged else "failed"
    return Reply(
        f"{request.label}: {outcome}",
        Status.OK if report.ok else Status.ERROR,
        lead=[[summary(request, report)]],
        sections=report_sections(report),
    )


def report_sections(report: Report) -> list[Section]:
    warnings = _lines(report.warnings[:_MOST_WARNINGS])
    if len(report.warnings) > _MOST_WARNINGS:
        warnings.append([f"and {len(report.warnings) - _MOST_WARNINGS:,} more"])
    parts: dict[str, list[Line]] = {
        "Failed": _lines(report.failed),
        "Refused": _lines(report.refused),
        "Removed": [[code(name)] for name in report.removed],
        "Warnings": warnings,
        "Branches read": [
            [code(branch or "HEAD"), f" of {listed(repos, 5)}"]
            for branch, repos in sorted(report.branches.items())
        ],
    }
    return titled_sections(parts)


def _lines(remarks: list[Remark]) -> list[Line]:
    return [[code(remark.name), f": {remark.cause}"] for remark in remarks]
