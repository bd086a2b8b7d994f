"""Renders a reply as Block Kit, inside Slack's limits whatever it holds.

All text goes into plain or rich text elements, where nothing can ping or format.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from commands.replies.plain_text import chart_rows, plain_text
from commands.replies.reply import Button, Chart, Line, Reply, Section, TextRun, bold, runs_of
from domain.phrases import clipped, mask_addresses, short_month
from handlers.slack.rendering.buttons import Action, pack
from handlers.slack.rendering.text import escaped

Block = dict[str, Any]

# Slack's limit on a whole message is not documented; refusals are reported from about 11,000.
_MESSAGE_BUDGET = 10_000
DIVIDER: Block = {"type": "divider"}
_MOST_BLOCKS = 50
_MOST_SECTIONS = 20
_LONGEST_HEADER = 60
_LONGEST_BLOCK_ID = 255
# Tried in turn until the message fits: the characters of a line, and the lines or bullets of a section.
_SIZE_LIMITS = ((2900, 30), (1200, 30), (600, 16), (300, 14), (160, 14), (160, 2), (100, 1), (40, 1))


class Message(NamedTuple):
    text: str
    blocks: list[Block]
    without_chart: list[Block] | None = None  # the same with the chart as text, if it has one

    def forms(self) -> list[dict[str, Any]]:
        """Returns the message's payloads, from the richest to the plainest."""
        layouts = [self.blocks, *([self.without_chart] if self.without_chart else [])]
        text = {"text": self.text, "mrkdwn": False}
        return [*({**text, "blocks": blocks} for blocks in layouts), text]


def render(reply: Reply, workspace_url: str, can_share: bool = False) -> Message:
    """A reply that is too long has its lines shortened first, and then loses its last sections."""
    limits, shown = list(_SIZE_LIMITS), min(len(reply.sections), _MOST_SECTIONS)
    while True:
        writer = _BlockWriter(workspace_url, *limits[0])
        top = writer.text(reply, reply.sections[:shown])
        bottom = writer.bottom(reply, len(reply.sections) - shown, can_share)
        blocks = [*top, *([_chart(reply.chart)] if reply.chart else []), *bottom]
        as_text = [*top, _chart_as_text(reply.chart), *bottom] if reply.chart else None
        is_too_long = max(len(json.dumps(each)) for each in (blocks, as_text)) > _MESSAGE_BUDGET
        has_too_many = len(blocks) > _MOST_BLOCKS
        if is_too_long and not has_too_many and len(limits) > 1:
            del limits[0]
        elif shown and (is_too_long or has_too_many):
            shown -= 1
        else:
            return Message(_fallback_text(reply), blocks, as_text)


def _fallback_text(reply: Reply) -> str:
    text = escaped(clipped(plain_text(reply), 3000))
    return text if len(text) <= 3900 else escaped(clipped(plain_text(reply), 700))


def text_object(text: str, most: int) -> Block:
    return {"type": "plain_text", "text": clipped(mask_addresses(text), most).strip() or "–", "emoji": False}


class _BlockWriter:
    def __init__(self, workspace_url: str, line_length: int, most_lines: int) -> None:
        self._workspace_url, self._line_length, self._most_lines = workspace_url, line_length, most_lines
        self._buttons = 0

    def text(self, reply: Reply, sections: Sequence[Section]) -> list[Block]:
        top = self._top(reply)
        blocks = [block for section in sections for block in (DIVIDER, *self._section(section))]
        # The first needs no rule above it, unless it follows an introduction.
        return [*top, *blocks[0 if reply.lead else 1 :]]

    def _top(self, reply: Reply) -> list[Block]:
        if 0 < len(reply.title) <= _LONGEST_HEADER:
            return [
                {"type": "header", "text": text_object(reply.title, 150)},
                *self._section(Section(reply.lead)),
            ]
        return self._section(Section([[bold(reply.title)], *reply.lead]))

    def bottom(self, reply: Reply, left_out: int, can_share: bool) -> list[Block]:
        blocks = self._actions([(Action.RUN, button) for button in reply.choices])
        blocks += _picker(reply.picker) if reply.picker else []
        share = [(Action.SHARE, reply.share)] if can_share and reply.share else []
        blocks += self._actions([*((Action.RUN, button) for button in reply.paging), *share])
        if notes := [*reply.notes, f"{left_out} more did not fit."] if left_out else reply.notes:
            blocks.append(
                {"type": "context", "elements": [text_object(" ".join(notes), max(self._line_length, 400))]}
            )
        return blocks

    def _section(self, section: Section) -> list[Block]:
        elements: list[Block] = []
        lines = section.lines[: self._most_lines + 1]
        newline = {"type": "text", "text": "\n"}
        if joined := [element for line in lines for element in (newline, *self._line(line))][1:]:
            elements.append({"type": "rich_text_section", "elements": _merged(joined)})
        bullets = section.bullets[: self._most_lines]
        if len(section.bullets) > max(len(bullets), 3):
            bullets.append([f"and {len(section.bullets) - len(bullets):,} more"])
        if items := [
            {"type": "rich_text_section", "elements": _merged(line)}
            for line in map(self._line, bullets)
            if line
        ]:
            elements.append({"type": "rich_text_list", "style": "bullet", "elements": items})
        if section.verbatim:
            text = "\n".join(clipped(mask_addresses(line), self._line_length) for line in section.verbatim)
            elements.append(
                {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": text or " "}]}
            )
        blocks: list[Block] = [{"type": "rich_text", "elements": elements}] if elements else []
        return blocks + self._actions([(Action.RUN, button) for button in section.buttons])

    def _line(self, line: Line) -> list[Block]:
        elements, room = [], self._line_length
        for run in runs_of(line):
            if run.text and room > 1:
                elements.append(self._element(run._replace(text=clipped(mask_addresses(run.text), room))))
                room -= len(run.text)
        return elements

    def _element(self, run: TextRun) -> Block:
        # A link to their profile notifies nobody. A mention might.
        url = f"{self._workspace_url.rstrip('/')}/team/{run.member}" if run.member else run.url
        element: Block = {"type": "link", "url": url} if url and len(url) < 1000 else {"type": "text"}
        style = {name: True for name in ("bold", "code") if getattr(run, name)}
        return {**element, "text": run.text, **({"style": style} if style else {})}

    def _actions(self, buttons: Sequence[tuple[Action, Button]]) -> list[Block]:
        elements, room = [], self._line_length + 2500
        for action, button in buttons[:25]:
            if (value := pack(button)) and (room := room - len(json.dumps(value))) > 0:
                self._buttons += 1
                style = {"style": "danger"} if button.danger else {}
                label = text_object(button.label, min(75, self._line_length))
                elements.append(
                    {
                        "type": "button",
                        "action_id": f"{action}:{self._buttons}",
                        "text": label,
                        "value": value,
                        **style,
                    }
                )
        return [{"type": "actions", "elements": elements}] if elements else []


def _picker(button: Button) -> list[Block]:
    menu = {
        "type": "users_select",
        "action_id": f"{Action.PICK}:0",
        "placeholder": text_object(button.label, 150),
    }
    value = pack(button)
    if not value or len(value) > _LONGEST_BLOCK_ID:
        return []
    return [{"type": "actions", "block_id": value, "elements": [menu]}]


def _merged(elements: list[Block]) -> list[Block]:
    """Joins neighbouring runs of unstyled text, since every element costs a share of the budget."""
    merged: list[Block] = []
    for element in elements:
        if merged and merged[-1].keys() == element.keys() == {"type", "text"}:
            merged[-1] = {"type": "text", "text": merged[-1]["text"] + element["text"]}
        else:
            merged.append(element)
    return merged


def _chart(chart: Chart) -> Block:
    # Twelve labels must fit across a phone, so only the first and each January carry the year.
    labels = [
        short_month(month)[:3] + (f" ’{month[2:4]}" if not at or month.endswith("-01") else "")
        for at, (month, _) in enumerate(chart.bars)
    ]
    data = [{"label": label, "value": count} for label, (_, count) in zip(labels, chart.bars, strict=True)]
    drawing = {
        "type": "bar",
        "series": [{"name": "Commits", "data": data}],
        "axis_config": {"categories": labels},
    }
    return {"type": "data_visualization", "title": chart.title, "chart": drawing}


def _chart_as_text(chart: Chart) -> Block:
    rows = {"type": "text", "text": "\n".join([chart.title, *chart_rows(chart)])}
    return {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [rows]}]}
