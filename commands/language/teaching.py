"""The sentences that teach the bot. They are few and fixed, so that no question is taken for one."""

import re

from commands.language.grammar import quote
from commands.language.table import ADMIN, CONTRIBUTOR

_I_AM = r"(?:i am|i'm|im|i will be|i'll be)"
_IT = r"(?P<it>.{1,200}?)"
_NOBODY = r"(?:me|i|you|we|someone|somebody|anyone|anybody|who|around)\b"
_WHO = rf"(?P<who><@\w+(?:\|[^>]*)?>|(?!{_NOBODY})\S+(?: \S+){{0,2}}?)"
_FORMS = {
    "not-me": (
        r"(?:(?:please )?(?:don't|dont|do not|never|stop) "
        r"(?:ask|suggest|nam|recommend|ping|list)(?:e|ing)? me"
        rf"|not[ -]me)(?: (?:about|for|on|as the contact for))? {_IT}(?: any ?more)?",
        rf"i (?:no longer|don't|dont|do not) (?:work on|own|maintain|look after|do) {_IT}(?: any ?more)?",
        rf"{_I_AM} (?:no longer|not) "
        rf"(?:working on|on|the (?:right )?(?:person|contact|one) (?:for|to ask about)) {_IT}(?: any ?more)?",
        r"(?:i (?:want to )?step back from|(?:take|remove) me (?:off|from)"
        rf"(?! (?:the |all |every )?(?:answers|everything|this|bot))) {_IT}",
    ),
    "ask-me": (
        rf"(?:(?:you|people|anyone|everyone|they) (?:can|should|may) )?ask[ -]me(?: anything)? about {_IT}",
        rf"(?:{_I_AM}(?: now)?|make me|(?:i want|i'd like) to be) "
        rf"the (?:\w+ )?(?:contact|owner|person to ask) (?:for|of|about) {_IT}",
        r"what am i (?:suggested|the contact|recommended|listed) for(?P<it>)",
    ),
    "away": (
        rf"{_I_AM} (?:away|off|out|ooo|out of (?:the )?office"
        r"|on (?:\w+ )?(?:holiday|vacation|leave|pto)|(?:off |out )?sick)"
        r"(?P<it>(?:,? (?:until|till|til|through|thru"
        r"|for (?!lunch|a meeting|an? hour)|today|this week|back)).{0,40})?",
        r"(?:mark me (?:as )?)?away(?P<it> (?:until|till) .{1,40})|mark me (?:as )?away",
    ),
    "back": (
        rf"(?:{_I_AM} back|mark me (?:as )?(?:back|here))(?: now| again| from \w+(?: leave)?| at work)?",
    ),
    "was-wrong": (
        r"(?:no,? |nope,? )?(?:(?:that|this|it)(?:'s| is| was) |thats )?"
        r"(?:wrong|not right|incorrect|(?:the )?wrong (?:person|answer)|not helpful)",
    ),
    "was-helpful": (
        r"(?:(?:that|this|it)(?:'s| is| was) )?(?:very |really )?helpful",
        r"(?:that|this|it) (?:really )?helped",
    ),
    "suggest-contact": (
        rf"(?:no,? )?(?:(?:you|people|they) (?:should|can) )?ask {_WHO} about {_IT}(?: instead)?",
        rf"{_WHO} is (?:now )?the (?:new )?(?:contact|person to ask) (?:for|about) {_IT}",
    ),
    "assign": (rf"assign {_IT} to (?P<who>.{{1,80}})", rf"make {_WHO} the contact for {_IT}"),
}
_PATTERNS = [(verb, re.compile(form, re.I)) for verb, forms in _FORMS.items() for form in forms]
_USAGE = re.compile(
    r"(?:the )?(?:bot's )?usage (?:report|stats|statistics)|how (?:much|often) (?:is the bot|are you) used",
    re.I,
)
FEEDBACK_VERBS = ("was-wrong", "was-helpful")


def teaching_in(sentence: str, is_a_question: bool) -> str | None:
    """Returns the command that a sentence stands for, if any. Its greetings must have been removed."""
    if _USAGE.fullmatch(sentence):
        return f"{ADMIN.name} usage"
    for verb, pattern in _PATTERNS:
        found = pattern.fullmatch(sentence)
        # "I don't work on it, so who does?" is a question.
        if not found or (is_a_question and not sentence.lower().startswith("what am")):
            continue
        parts = found.groupdict("")
        what, who = parts.get("it", "").strip(" ,"), parts.get("who", "")
        if re.search(r"[,;] |\b(?:but|so|who)\b", what) and verb != "away":
            continue
        if verb == "assign":
            return f"{ADMIN.name} assign {what} to {quote(who)}"
        return " ".join(filter(None, [CONTRIBUTOR.name, verb, what, who and f"person:{quote(who)}"]))
    return None
