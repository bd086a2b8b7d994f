"""A reply as lines of text, for a terminal, a script or a client that shows no blocks."""

from dataclasses import replace

from commands.replies.reply import Chart, Line, Reply, bold, plain
from domain.phrases import printable, short_month

_BAR_WIDTH = 16


def chart_rows(chart: Chart) -> list[str]:
    tallest = max(count for _, count in chart.bars) or 1
    return [
        f"{short_month(month)} {'█' * -(-count * _BAR_WIDTH // tallest)} {count:,}"
        for month, count in chart.bars
    ]


def explained(reply: Reply) -> Reply:
    """Returns the reply together with what stands behind its buttons."""
    return replace(reply, sections=[*reply.sections, *reply.details], details=[])


def body_lines(reply: Reply) -> list[Line]:
    """Returns everything but the notes, with empty lines between its parts."""
    lines: list[Line] = [[bold(reply.title)], *reply.lead]
    if not reply.sections:
        lines += [[f"  • {suggestion}"] for suggestion in reply.suggestions]
    for section in reply.sections:
        lines += [[], *section.lines, *(["  • ", *bullet] for bullet in section.bullets)]
        lines += [[line] for line in section.verbatim]
    if reply.chart:
        lines += [[], [reply.chart.title], *([row] for row in chart_rows(reply.chart))]
    return lines


def word_count(reply: Reply) -> int:
    return len(plain_text(reply).split())


def plain_text(reply: Reply) -> str:
    lines = [plain(line) for line in body_lines(reply)]
    return printable("\n".join([*lines, "", " ".join(reply.notes)]).strip())
