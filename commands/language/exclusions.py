"""Finds the people whom a question leaves out in plain words, as in "other than Ada"."""

import re

from domain.terms import is_stop_word

_NAME = r"(?:<@[^<>\s]+>|@?[^\W\d][\w'.-]*(?<!\.)(?: (?-i:[^\W\da-z])[\w'-]*){0,2})"
_EXCLUSION = re.compile(
    r"\(?\b(?:other than|besides|apart from|aside from|except(?: for)?|excluding|but not|(?<=, )not|"
    r"(?<=\()not) "
    rf"(?P<names>{_NAME}(?:(?:,? and |,? or ){_NAME})*)(?P<surname> [a-z]+(?=[,.?!)]|$))?\)?",
    re.I,
)
_AWAY = re.compile(
    rf"(?<!\S)(?P<away>{_NAME}?)(?:(?: is|'s) (?:away|out(?: of (?:the )?office)?|off|ooo|sick|ill|busy"
    r"|gone|unavailable|leaving|on (?:\w+ )?(?:holiday|vacation|leave|pto))| (?:has )?left"
    r"(?: the company)?| (?:doesn't|didn't) know)(?: (?:today|this week|until \w+))?\b|\b"
    rf"(?:i(?:'ve| have)? )?(?:already )?(?:asked|tried) (?P<asked>{_NAME})(?: already)?",
    re.I,
)
_OWN_WORDS = 300  # characters. The rest may be pasted
_WHO_ELSE = re.compile(r"\b(?:who|anyone|anybody|someone|somebody) else\b", re.I)


def split_exclusions(text: str) -> tuple[str, list[str]]:
    """Returns the text without its exclusions, and their names. A bare "who else" leaves out the asker."""
    names = []

    def taken(found: re.Match[str]) -> str:
        listed, after = re.split(r",? (?:and|or) ", found["names"]), found["surname"] or ""
        if listed[-1].islower() and after and not is_stop_word(after.strip()):
            listed[-1], after = listed[-1] + after, ""
        names.extend(listed)
        return after

    rest = _EXCLUSION.sub(taken, text)
    return rest, names or (["me"] if _WHO_ELSE.search(text) else [])


def said_to_be_away(text: str) -> list[tuple[str, str]]:
    """Returns each name and the words about it. Only the store tells "Ada is off" from "Logging is off"."""
    return [(found["away"] or found["asked"], found[0]) for found in _AWAY.finditer(text[:_OWN_WORDS])]
