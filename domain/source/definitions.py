"""Finds the functions, types and macros that a file defines.

A language without a grammar is read by the shapes that languages share.
"""

import re
from bisect import bisect_right
from typing import NamedTuple

from domain.source.grammars import grammar_for, parsed_definitions

_LONGEST_BODY = 300  # lines
_MODIFIER = (
    r"(?:export|default|declare|pub(?:\([\w ]+\))?|public|private|protected|internal|static|final"
    r"|abstract|sealed|async|unsafe|const|extern|open|override|suspend|inline|data|partial|typedef|local)"
)
_BY_KEYWORD = (
    rf"(?:{_MODIFIER}[ ]+)*+"
    r"(?:(?:def|fn|fun|func|function\*?|sub|proc|trait|interface|module|macro_rules!)[ ]+"
    r"(?:\([^()\n]*\)[ ]*|self\.)?"
    r"(?P<named>\w+)(?=[ ]*(?:[(<\[{:]|extends|$))"
    r"|(?:class|struct|union|enum(?:[ ]class)?|record|object)[ ]+(?P<type>\w+)"
    r"(?=\s*(?:[{:(<]|extends|implements|final|$))"
    r"|type[ ]+(?P<alias>\w+)(?=[ ]*(?:[=<]|struct|interface))"
    r"|(?:const|let|var)[ ]+(?P<value>\w+)(?=[ ]*(?::[^=\n]{1,80})?=[ ]*(?:async[ ]*)?"
    r"(?:function|(?:<[^>\n]*>)?\([^()]{0,300}\)[^=\n;]{0,80}=>|\w+[ ]*=>))"
    r"|\#[ ]*define[ ]+(?P<macro>\w+)"
    r"|(?i:function|macro)[ ]*\([ ]*(?P<cmake>\w+)(?=[\s)])(?![^\n]*\{))"
)
# As in C and Java: types, a name, its parameters and a brace.
_BY_BRACE = (
    r"(?!(?:if|else|for|while|switch|catch|return|do|new|case|throw|await|try|with|function|foreach)\b)"
    r"(?:[\w:<>,\[\]?]++[ \t*&]++){0,8}+(?:[\w<>]++::)*+~?(?P<braced>\w++)[ ]*"
    r"\((?:[^(){};]++|\([^(){};]{0,200}+\)){0,40}+\)(?:[^(){};=\n]{0,120}+)\s{0,20}+\{"
)
_WITH_BRACES = re.compile(rf"^(?P<indent>[ \t]*+)(?:{_BY_KEYWORD}|{_BY_BRACE})", re.M | re.ASCII)
_WITHOUT_BRACES = re.compile(rf"^(?P<indent>[ \t]*+)(?:{_BY_KEYWORD})", re.M | re.ASCII)
_NO_BRACES = (".pyx", ".cmake", ".lua", ".txt", ".ex")


class Definition(NamedTuple):
    name: str
    first: int  # lines, from 1
    last: int


def definitions_in(path: str, text: str) -> list[Definition]:
    """Returns a file's definitions in order, each before those inside it."""
    if grammar := grammar_for(path):
        found = map(Definition._make, parsed_definitions(grammar, text.encode()))
        return sorted(found, key=lambda each: (each.first, -each.last, each.name))
    return _by_shape(path, text)


def _by_shape(path: str, text: str) -> list[Definition]:
    """A definition ends at its closing brace, or where the next one that is not inside it begins."""
    found = list((_WITHOUT_BRACES if path.endswith(_NO_BRACES) else _WITH_BRACES).finditer(text))
    if not found:
        return []
    breaks = [each.end() for each in re.finditer("\n", text)]
    definitions = []
    later: list[tuple[int, int]] = []  # the indentation and start of definitions further down
    for each in reversed(found):
        indent = each["indent"]
        while later and later[-1][0] > len(indent):
            later.pop()
        end = (later[-1][1] if later else len(text)) - 1
        closing = (
            each.start() if each.lastgroup == "macro" else text.find(f"\n{indent}}}", each.start(), end) + 1
        )
        first, last = (bisect_right(breaks, at) + 1 for at in (each.start(), closing or end))
        definitions.append(
            Definition(each[each.lastgroup or 0], first, min(max(first, last), first + _LONGEST_BODY))
        )
        if each.lastgroup != "macro":
            later.append((len(indent), each.start()))
    return definitions[::-1]
