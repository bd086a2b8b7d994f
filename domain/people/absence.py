"""Whether a status says that somebody is on holiday, on leave or sick."""

import re

from domain.people.names import word_set

_AWAY = re.compile(
    r"\b(?:vacation(?:ing)?|vacay|holidays?|pto|ooo|oof|out of (?:the )?office"
    r"|sabbatical|furlough|bereavement|(?:on|annual|parental|maternity|paternity|medical|family|sick) leave"
    r"|(?:out|off|home) (?:sick|ill)|sick day"
    r"|(?:day|days|week|time) off|(?:off|away|out) (?:until|till|through|today|this week|all week)"
    r"|urlaub|krank|elternzeit|vacances|congés?|vacaciones|férias|ferie|vakantie)\b|休暇|休假|отпуск"
    r"|^\W*(?:leave|sick|ill|unwell)\W*(?:$|until|till|today|back)",
    re.I,
)
_HERE = re.compile(
    r"\b(?:lunch|dinner|coffee|meetings?|calls?|huddle|commut\w+|remote(?:ly)?|wfh|working|focus\w*"
    r"|brb|errands?|dentist|appointment|conference|offsite|on[- ]call|cover(?:ing)?(?= for)"
    r"|back from|(?:next|from) (?:week|\w+day)|upcoming|planning|soon"
    r"|\d+ ?(?:min\w*|hours?|hrs?)|an hour|(?:until|till|at) \d\d?(?::\d\d| ?[ap]m))\b"
    # "Holiday party" and "vacation policy" are about something else.
    r"|\b(?:holiday|vacation) (?!until|till|through|from|in\b|to\b|mode|back|for\b|this|today|and\b)[a-z]{4}",
    re.I,
)
# With these, what follows is about the absence, as in "On leave, no meetings".
_PLAINLY_AWAY = re.compile(
    r"\W*(?:on (?:\w+ )?(?:leave|vacation|holiday)|vacationing|out sick)\b(?! (?:next|from|soon))", re.I
)
_AWAY_EMOJI = word_set(
    ":palm_tree: :desert_island: :beach_with_umbrella: :face_with_thermometer: :ooo: :pto:"
)


def says_away(text: str, emoji: str) -> bool:
    """An emoji counts only by itself, or beside nothing but a date of return."""
    text = text[:200].strip()
    if _PLAINLY_AWAY.match(text):
        return True
    is_a_date = not text or re.match(r"(?i)(?:back|until|till|returning)\b", text) is not None
    return not _HERE.search(text) and (_AWAY.search(text) is not None or (emoji in _AWAY_EMOJI and is_a_date))
