"""The text of a page that a browser saved as HTML or MHTML."""

import email.parser
import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from domain.pages.model import NotAPageError, PageError
from domain.people.names import word_set

# Building an HTML tree takes time that grows with the square of its depth.
MAX_TAGS = 20_000

_UNSEEN = word_set("head script style noscript template svg iframe select textarea")
_HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
_INLINE = word_set("span abbr bdi bdo cite data del dfn img ins kbd label mark q samp sub sup time var wbr")
_FORMATTING = word_set("a b big code em font i nobr s small strike strong tt u")
# Each branch also matches up to the end of the text, so that nothing is scanned twice.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<code>script|style)[\s>].*?(?:</(?P=code)\s*+>|\Z)"
    r"""|<(?P<slash>/?)(?P<tag>[a-z][^\s/>]*+)(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+(?:>|\Z)""",
    re.I | re.S,
)
_BOUNDARY = re.compile(rb'boundary="?([^"\r\n;]{1,200})', re.I)
_HTML_PART = re.compile(rb"^content-type:[ \t]{0,9}text/html", re.I | re.M)
_SPACE = re.compile(r"\s+")


def html_text(html: str) -> str:
    """Returns the visible text, with a line for each block, list item and chip."""
    html = _MARKUP.sub(_bare_tag, html)
    if html.count("<") > MAX_TAGS:
        raise PageError(f"the HTML is too large: a page may have at most {MAX_TAGS:,} tags")
    body = LexborHTMLParser(html).body
    parts: list[str] = []
    # A stack instead of recursion, since the file chooses the depth.
    pending: list[tuple[LexborNode | str, bool]] = [(body, False)] if body else []
    while pending:
        node, preformatted = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node.is_text_node:
            text = node.text_content or ""
            parts.append(text if preformatted else _SPACE.sub(" ", text))
        elif node.is_element_node and node.tag not in _UNSEEN:
            preformatted = preformatted or node.tag == "pre"
            pending += [(child, preformatted) for child in reversed(_contents(node))]
    return "\n".join(filter(None, map(str.strip, "".join(parts).split("\n"))))


def _bare_tag(markup: re.Match[str]) -> str:
    """Drops what holds no text and could stall the parser.

    It compares a tag's attributes in pairs, and reopens each unclosed formatting tag in every later block.
    """
    if not markup["tag"]:
        return ""
    tag = "span" if markup["tag"].lower() in _FORMATTING else markup["tag"]
    return f"<{markup['slash']}{tag}{'/' if markup[0].endswith('/>') else ''}>"


def _contents(node: LexborNode) -> list[LexborNode | str]:
    children = list(node.iter(include_text=True))
    has_own_text = any(child.is_text_node and (child.text_content or "").strip() for child in children)
    # Elements side by side with no text between them are chips, or a label and its value.
    are_chips = (
        not has_own_text and node.tag not in _HEADINGS and sum(c.is_element_node for c in children) > 1
    )
    contents: list[LexborNode | str] = []
    for child in children:
        is_block = child.is_element_node and child.tag not in _INLINE and child.tag not in _UNSEEN
        contents += ["\n", child, "\n"] if is_block or are_chips else [child]
    return contents


def html_in_archive(data: bytes) -> bytes:
    """The main document of an MHTML file."""
    # Only that part goes to the mail parser, which is slow on many parts or long parameters.
    boundary = _BOUNDARY.search(data)
    for part in data.split(b"--" + boundary[1])[1:] if boundary else []:
        if _HTML_PART.search(part, 0, 1024):
            message = email.parser.BytesHeaderParser().parsebytes(part.lstrip())
            if isinstance(html := message.get_payload(decode=True), bytes):
                return html
    raise NotAPageError("the web archive holds no HTML")
