"""Whether a commit message says that an AI tool helped."""

import re

from domain.people.model import Kind
from domain.people.names import fold
from domain.people.robots.kinds import WORD, kind_of
from domain.people.robots.known_tools import SHARED_NAMES, TOOL_NAMES, TOOL_VOCABULARY

_HELP_LINE = re.compile(
    r"^[^\w\n]*(?:(?:ai[- ])?(?:assisted|generated|co-developed|made)-(?:by|with)[ \t]*:"
    r"|(?:(?:this )?(?:code|commit|change|patch|pr) (?:was )?)?"
    r"(?P<prose>generated|assisted|made|written|created) (?:with|by|using)\b:?)(?P<helper>.{1,200})",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE = re.compile(r"([^<]*)<([^<>\s]*@[^<>\s]*)>")


def mentions_ai_help(message_body: str) -> bool:
    """Whether an `Assisted-by:`, `Generated-by:` or "Generated with" line names an AI tool."""
    return any(
        _names_ai_tool(line["helper"], bool(line["prose"])) for line in _HELP_LINE.finditer(message_body)
    )


def _names_ai_tool(text: str, is_prose: bool) -> bool:
    if signature := _SIGNATURE.match(text):
        return kind_of(*signature.groups()) is Kind.AI
    words = [
        word for word in WORD.findall(fold(text)) if word not in ("a", "an", "the", "help", "of", "from")
    ]
    # In a sentence, only what follows at once is the helper.
    named = words[:2] if is_prose else words
    if not TOOL_NAMES.isdisjoint(named) or "llm" in named or re.match(r"\W*AI\b", text):
        return not (is_prose and "cursor" in named and "Cursor" not in text)
    for word, following in zip(named, [*words[1:], ""], strict=False):
        if word in SHARED_NAMES:
            if following in TOOL_VOCABULARY or following[:1].isdigit():
                return True
            # "Claude" alone is the tool; "Claude Martin" is not.
            return (word in ("claude", "gemini") and not re.search(rf"(?i:{word}) +[A-Z][a-z]", text)) or (
                not is_prose and len(words) == 1
            )
    return False
