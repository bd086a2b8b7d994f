"""Checks a payload against Slack's documented limits, and against anything that could ping."""

import json
import re


def problems(payload, home=False):
    blocks = payload.get("blocks") or []
    found = []

    def need(condition, what):
        if not condition:
            found.append(what)

    text = payload.get("text") or ""
    need(home or text or blocks, "no text")
    need(len(text) <= 4000, "top-level text too long")
    need(not re.search(r"<[@!#]|@(here|channel|everyone)", text), "top-level text can ping")
    need(len(blocks) <= (100 if home else 50), "too many blocks")
    need(len(json.dumps(blocks)) <= (250_000 if home else 10_000), "blocks too long")
    need(sum(block["type"] == "data_visualization" for block in blocks) <= 2, "too many charts")
    for block in blocks:
        _CHECKS.get(block["type"], lambda block, need: need(False, f"unknown block {block['type']}"))(
            block, need
        )
    return found


def _plain(text, most, need):
    need(text["type"] == "plain_text", "markup where text belongs")
    need(0 < len(text["text"]) <= most, f"text of {len(text['text'])} characters, limit {most}")


def _context(block, need):
    need(0 < len(block["elements"]) <= 10, "context size")
    for element in block["elements"]:
        _plain(element, 3000, need)


def _actions(block, need):
    ids = [button["action_id"] for button in block["elements"]]
    need(0 < len(ids) <= 25 and len(set(ids)) == len(ids), "buttons: none, too many or repeated")
    need(all(len(each) <= 255 for each in [*ids, block.get("block_id", "")]), "id too long")
    for element in block["elements"]:
        if element["type"] == "users_select":
            _plain(element["placeholder"], 150, need)
        else:
            _plain(element["text"], 75, need)
            need(0 < len(element["value"]) <= 2000, "button value")


def _rich_text(node, need):
    if node["type"] in ("text", "link"):
        need(node["text"], "empty text element")
        need(node["type"] == "text" or node["url"].startswith(("https://", "http://")), "odd link")
        return
    need(node["type"].startswith("rich_text"), f"{node['type']} element can ping")
    need(node.get("elements"), "empty rich text")
    for child in node.get("elements", ()):
        _rich_text(child, need)


def _chart(block, need):
    categories = block["chart"]["axis_config"]["categories"]
    need(0 < len(block["title"]) <= 50, "chart title")
    need(0 < len(categories) <= 20 and len(set(categories)) == len(categories), "chart categories")
    for series in block["chart"]["series"]:
        need([point["label"] for point in series["data"]] == categories, "series lacks a category")
        need(all(len(label) <= 20 for label in (series["name"], *categories)), "chart label")


_CHECKS = {
    "header": lambda block, need: _plain(block["text"], 150, need),
    "context": _context,
    "actions": _actions,
    "rich_text": _rich_text,
    "data_visualization": _chart,
    "divider": lambda block, need: None,
}


def visible_text(node):
    """What a reader sees of a message's blocks."""
    if isinstance(node, list):
        return "\n".join(map(visible_text, node))
    if "blocks" in node:
        return visible_text(node["blocks"])
    if node.get("type") in ("rich_text_section", "rich_text_preformatted"):
        return "".join(element["text"] for element in node["elements"])
    if "elements" in node:
        return visible_text(node["elements"])
    text = node.get("text") or node.get("placeholder") or node.get("title", "")
    return text["text"] if isinstance(text, dict) else text


def buttons(message):
    return [
        button
        for block in message.get("blocks", ())
        if block["type"] == "actions"
        for button in block["elements"]
        if button["type"] == "button"
    ]
