"""Gives the command for a question in plain words. Whatever fits no other command is for `/who-knows`."""

import re
from typing import NamedTuple

from commands.language.exclusions import split_exclusions
from commands.language.grammar import is_pasted, quote
from commands.language.table import (
    BUS_FACTOR,
    COMMANDS,
    CONTRIBUTOR,
    DIGEST,
    HELP,
    KNOWS,
    SHOULD_REVIEW,
    WORKED_ON,
    Command,
)
from domain.clues.chat import without_emoji

_OPENING = re.compile(
    r"^(?:(?:hi|hey|hello|yo|ok|okay|so|please|pls|thanks|quick question|question|good (?:morning|"
    r"afternoon|evening)"
    r"|there|team|folks|all|and|also|btw)\b[\s,:!.-]*"
    r"|(?:(?:can|could|would) you (?:please )?)?(?:tell|show|give|find|get|list)(?: me| us| out)? "
    r"(?!(?:me )?about )"
    r"|(?:do you|does anyone|does anybody|anyone) know (?=who )|i(?:'d| would) like to know |i wonder |"
    r"any idea )+",
    re.I,
)
_CLOSING = re.compile(
    r"(?>[\s,]{1,4}+(?:please|pls|thanks|thank you|for me|right now|today|around here|here)"
    r"|[\s?!]|(?<!\.)\.){1,20}+$",
    re.I,
)
_CONTRACTIONS = {
    "who's been": "who has been",
    "what's": "what is",
    "who's": "who is",
    "whos": "who is",
    "whats": "what is",
    "whom": "who",
}
_CONTRACTION = re.compile(rf"\b(?:{'|'.join(_CONTRACTIONS)})\b", re.I)

_SOMEONE = (
    r"(?:who|which (?:people|person|engineers?|developers?|devs?)|(?:is there |does |has |is |can "
    r")?(?:anyone|anybody|someone|somebody)(?: who| that)?)(?: here| else| on the team)?"
)
_SEEKING = r"(?:(?:i am |i'm |we are |we're )?looking for|(?:i|we) need|need)"
_WORK_ON = (
    r"(?:worked|working|works?|contributed|contributing|contributes?|committed|committing|commits?|"
    r"active|hacked|hacking)"
)
_CHANGE = (
    r"(?:touched|touching|changed|changing|edited|editing|modified|wrote|written|authored|created|built|"
    r"updated)"
)
_RIGHT_ONE = r"(?:the |a |an |our )?(?:(?:best|right|good|main|go-to|resident) )?"

# The first that fits wins. `it` is what the command is about, and `when` its period.
_READINGS: list[tuple[Command, str]] = [
    (
        SHOULD_REVIEW,
        rf"{_SOMEONE} (?:(?:should|can|could|would|might|to|needs to|has to) )?(?:i (?:ask|get|pick) to "
        r")?(?:reviews?|approve|look over|sign off on) (?P<it>.+)",
    ),
    (
        SHOULD_REVIEW,
        rf"(?:who (?:is|are|would be|should be) |{_SEEKING} |suggest |recommend "
        rf")?{_RIGHT_ONE}(?:reviewers? (?:for|of|on)|(?:person|people|one) to review) (?P<it>.+)",
    ),
    (
        BUS_FACTOR,
        r"(?:what is |how (?:bad|low|high) is )?(?:the |our )?(?:bus|truck)[ -]factor:? (?:(?:of|for|in|"
        r"on) )?(?P<it>.+)",
    ),
    (BUS_FACTOR, r"(?:what is )?(?P<it>\S+?)(?:'s)? (?:bus|truck)[ -]factor"),
    (DIGEST, r"who (?:is|are|was|were) new (?:in|to|on) (?P<it>.+)"),
    (BUS_FACTOR, r"where is (?:the |our )?knowledge thin in (?P<it>.+)"),
    (
        DIGEST,
        r"(?:(?:the|a) )?(?:monthly |contributor )?(?:digest|recap)(?: (?:for|of|from|on))?(?: (?P<it>.+))?",
    ),
    (
        DIGEST,
        r"(?:the )?(?P<when>last month|this month|[a-z]+ \d{4})(?:'s)? (?:digest|recap)(?: (?:for|of) "
        r"(?P<it>.+))?",
    ),
    (
        DIGEST,
        r"what (?:happened|changed|was done|went on)(?: (?:in|to|on) (?P<it>.+?))?? (?P<when>(?:last|this) "
        r"(?:week|month|quarter|year)|"
        r"in (?:[a-z]+|q[1-4])(?: \d{4})?|in \d{4}(?:-\d\d)?)",
    ),
    (
        WORKED_ON,
        rf"{_SOMEONE} (?:(?:has|have|had|is|are|was|were) )?(?:been )?(?:(?P<when>recently) )?{_WORK_ON} "
        r"(?:on|to|in) (?P<it>.+)",
    ),
    (
        WORKED_ON,
        rf"{_SOMEONE} (?:(?:has|have|is) )?(?:been )?(?:(?P<when>recently) )?{_CHANGE} (?P<it>.+)",
    ),
    (
        WORKED_ON,
        r"(?:who (?:are|were) )?(?:the )?(?:main |top )?(?:contributors?|committers|authors) (?:to|of|for|on|"
        r"in) (?P<it>.+)",
    ),
    (
        KNOWS,
        r"(?:does|do|would|did|has|have|is|am) (?!any|some|there\b)(?P<who>\S+(?: \S+){0,3}?) (?:ever "
        r")?(?:know(?: anything| much)?"
        r"(?: about)?|understand|work(?:ed)? (?:on|with)|touch(?:ed)?|have experience (?:with|in)|"
        r"familiar with|"
        r"an expert (?:on|in)) (?P<it>.+)",
    ),
    (
        CONTRIBUTOR,
        r"what (?:did|has|have|is|was|am|does|do) (?P<it>.+?) (?:been )?(?:work(?:ed|ing)? on|do|done|"
        r"doing|up to|contributed?|commit(?:ted)?)(?: (?P<when>.+))?",
    ),
    (CONTRIBUTOR, r"(?:the )?(?:profile|activity|contributions) (?:of|for|by) (?P<it>.+)"),
    (
        CONTRIBUTOR,
        r"(?P<it>my|.+?(?='s ))(?:'s)? (?:profile|activity|work|contributions|commits)(?: (?P<when>.+))?",
    ),
    (
        CONTRIBUTOR,
        r"(?:who am (?=i$)|who is (?!\w+ing\b)|(?:(?:can|could) you )?tell me about )(?P<it>(?!(?:the|a|"
        r"an|our|your|my|on|in|at|out|most|more|best|better|worse|worst|not|going|available|"
        r"responsible)\b)\S+(?: \S+){0,3})",
    ),
]
_WHY = "show:why"
_TOUCHED = rf"(?:{_CHANGE}|{_WORK_ON} (?:on|to|in)|bumped|fixed)"
_LAST = r"(?:last|most recently)"
# These are tried first, and are each `/who-worked-on` with an option.
_ABOUT_COMMITS = [
    (
        "order:last",
        rf"(?:who|when) (?:(?:has|was|were) )?(?:{_LAST}|the last (?:one |person )?to) (?:{_TOUCHED}|touch|"
        r"change|edit|modify|update|work on) (?P<it>.+)",
    ),
    ("order:last", rf"who (?:has )?{_TOUCHED} (?P<it>.+?) {_LAST}(?P<when> in \S+)?"),
    (
        "order:last",
        rf"when (?:was|were|did) (?P<it>.+?) (?:last (?:{_CHANGE}|change)|(?:{_CHANGE}|change) last)",
    ),
    (
        "order:last",
        r"(?:(?:what|who) (?:is|was|made) )?(?:the )?(?:last|latest|most recent) (?:change|commit|edit) "
        r"(?:to|in|of|on) (?P<it>.+)",
    ),
    (
        "order:first",
        rf"who (?:(?:first|originally) (?:{_TOUCHED}|added|created)|created|added|introduced|started|"
        r"began) (?P<it>.+)",
    ),
    ("order:first", r"(?:when|why) (?:was|were) (?P<it>.+?) (?:first )?(?:added|created|introduced)"),
    (
        "show:reverts",
        r"(?:who|why (?:did|have) (?:we|they|someone)) (?:has )?(?:revert(?:ed)?|roll(?:ed)? back|"
        r"back(?:ed)? out|undid)(?: (?P<it>.+))?",
    ),
    (
        "show:reverts",
        r"(?:why|when) (?:was|were|did|has) (?P<it>.+?) (?:been |get )?(?:reverted|rolled back|backed out)",
    ),
    ("show:reverts", r"what (?:was|got|has been) reverted(?: in (?P<it>.+))?"),
    (
        _WHY,
        r"why (?:was|were|(?:did|do|have|has)(?: we| they| someone| you)?|(?:is|are)(?= .+ed$)) (?P<it>.+)",
    ),
    (_WHY, r"who (?:has )?(?P<it>(?:removed|deleted|dropped) .+)"),
    ("show:changes", r"what (?:has |was |is )?(?:changed|new) (?:in|to|on|with|under) (?P<it>.+)"),
]
_AT_PRESENT = (
    r"what (?:is|am) (?P<it>.+?) (?:currently )?(?:working on|doing|up to)(?: (?:now|currently|these days|"
    r"at the moment))?"
)
_HAND_OVER, _OWNERS, _TEAM = "person", "owners", "team"
_NAME = r"(?P<it>\S+(?: \S+){0,3}?)"
_LEAVES = (
    r"(?:leaves?|left|(?:is|am) (?:leaving|gone|away)|quits?|retires?|moves? on|(?:goes|go|went) on "
    r"\w+(?: leave)?|(?:were|was) to leave)"
)
_LEAVING = [
    r"(?:what (?:(?:would|will|do we|would we) )?(?:happens?|breaks?|lose|is at risk) |what "
    rf"|who (?:\w+ )?takes? over )(?:if|when) {_NAME} {_LEAVES}(?: \w+){{0,3}}",
    rf"what (?:rests|depends|relies) (?:only )?on {_NAME} alone",
    rf"(?:(?:a|the) )?hand[ -]?over(?: list| plan)? (?:for|of|from) {_NAME}",
    rf"who (?:\w+ )?takes? over (?:from|for) {_NAME}",
]
_CHECKING_OWNERS = [
    r"(?:check|audit|review) (?:the |our )?code ?owners(?: file)? (?:of|in|for) (?P<it>\S+)",
    r"(?:is|are) (?:the |our )?code ?owners(?: file)? (?:of|in|for) (?P<it>\S+) (?:still )?(?:up "
    r"to date|out of date|right|stale|correct)",
]
_MEMBERS_OF = (
    r"(?:who (?:(?:is|are) (?:all )?(?:on|in|part of)|belongs to|works (?:on|in)(?=.* team$))|(?:who "
    r"(?:is|are) )?(?:the )?(?:members|people) (?:of|on|in))"
)
_ON_A_TEAM = [
    rf"{_MEMBERS_OF} (?:the |our )?(?P<it>\S+(?: \S+){{0,3}}) team",
    rf"{_MEMBERS_OF} (?:the )?(?:team |@(?=\S+/))(?P<it>\S+(?: \S+){{0,3}})",
    r"(?:the )?(?P<it>\S+(?: \S+)?) team(?:'s)? members",
]
_COMPILED = [
    (command, option, re.compile(pattern, re.I | re.S))
    for command, option, pattern in [
        *((WORKED_ON, option, pattern) for option, pattern in _ABOUT_COMMITS),
        (CONTRIBUTOR, "show:now", _AT_PRESENT),
        *((BUS_FACTOR, _HAND_OVER, pattern) for pattern in _LEAVING),
        *((BUS_FACTOR, _OWNERS, pattern) for pattern in _CHECKING_OWNERS),
        *((CONTRIBUTOR, _TEAM, pattern) for pattern in _ON_A_TEAM),
        *((command, "", pattern) for command, pattern in _READINGS),
        (WORKED_ON, "show:changes", r"what (?:has )?happened (?:in|to|on|with) (?P<it>.+)"),
    ]
]
_QUESTION_WORD = re.compile(r"(?:who|what|why|when|which|does|has|is) ", re.I)
_LONGEST_SENTENCE = 1000

# These ask about something outside the message, or for a fact that no commit holds.
_UNKNOWABLE = re.compile(
    r"(?:why|if|whether|when|where|what|who|how)\b|(?:(?:my|this|that|the) (?:pr|pull request|change|"
    r"patch|code|file|repo|stuff|thing|one)"
    r"|this|that|it|these|those|them|him|her|he|she|they|you|we|about|anything|something|everything|"
    r"(?:the )?(?:most|least|best|hardest))$",
    re.I,
)
_JUDGEMENT = re.compile(
    r"\bwho\b.{0,200}\b(?:worst|laziest|dumbest|stupid\w*|buggiest|underperform\w*|should (?:be|"
    r"we|i) fired?)\b"
    r"|\bwho (?:is|are|works|commits|contributes) (?:the )?(?:lazy|best|slowest|fastest|weakest|smartest"
    r"|hardest|least|(?:most|least) productive)"
    r"(?: (?:engineer|developer|dev|programmer|coder|contributor|performer)s?\b(?! (?:for|to) )|$)",
    re.I,
)
_DESCRIBED = re.compile(
    r"\bthe (\S+(?: \S+)?) (?:repo|repository|project|codebase|folder|directory|file|function|method|class)"
    r"(?=$| (?:in|of|since|last|this|lately|recently)\b)|^(?:the )?(?:file|folder|function|method|class) "
    r"(?=\S+$)",
    re.I,
)
_A_CHANGE_TO = re.compile(
    r"^(?:(?:my|a|the|this|these) )?(?:changes?|pr|pull request|patch|edits?|files)(?: (?:to|in|for|on|"
    r"touching|that touches)|:) ",
    re.I,
)
_ASKS_FOR_HELP = re.compile(
    r"help(?: me)?|commands|usage|what (?:can|do) you do|how do (?:i use you|you work)|who are you", re.I
)

# Only these few fixed forms are actions, so that no question is ever taken for one.
_I_WANT_TO = r"(?:(?:can|could) you |(?:i want|i would like|i'd like) to |(?:can|may) i )?(?:please )?"
_OWN_AFFAIRS = [
    (re.compile(rf"{_I_WANT_TO}(?:contributor |i )?(?:{pattern})", re.I), verb)
    for pattern, verb in (
        (r"opt[ -]?(?:me )?out|(?:leave|take|count) me out|(?:hide|remove|unlist) me", "opt-out"),
        (r"opt[ -]?(?:me )?(?:back )?in(?: again)?", "opt-in"),
        (r"(?:link me (?:to|as|with)|(?<=contributor )link) (.+)", "link"),
    )
]


class Reading(NamedTuple):
    command: str
    is_last_resort: bool = False  # the message as it is, for `/who-knows`


def is_judgement(message: str) -> bool:
    """Whether it asks for people to be ranked by their worth."""
    return not is_pasted(message) and _JUDGEMENT.search(_plain(message)) is not None


def is_whole_question(text: str) -> bool:
    return not is_pasted(text) and _QUESTION_WORD.match(_plain(text)) is not None


def readings_of(message: str) -> list[Reading]:
    """The commands that it may mean, or `help`. A later one is for when those before it find nothing."""
    first = "".join(message.split()[:1]).lower()
    if first in COMMANDS or (f"/{first}" in COMMANDS and "-" in first):
        return [Reading(f"/{message.strip().lstrip('/')}")]
    as_it_is = Reading(f"{KNOWS.name} {message}", is_last_resort=True)
    if (is_pasted(message) and is_pasted(_OPENING.sub("", message.strip()))) or len(
        message
    ) > _LONGEST_SENTENCE:
        return [as_it_is]
    text = _plain(message)
    if not message.strip() or _ASKS_FOR_HELP.fullmatch(text):
        return [Reading(HELP.verb)]
    for pattern, verb in _OWN_AFFAIRS:
        if found := pattern.fullmatch(text):
            return [Reading(" ".join([CONTRIBUTOR.name, verb, *found.groups()]))]
    if split_exclusions(text)[1]:
        return [as_it_is]
    readings = []
    for command, option, pattern in _COMPILED:
        if (found := pattern.fullmatch(text)) and (typed := _command(command, option, found.groupdict(""))):
            readings.append(Reading(typed))
            if command is WORKED_ON and option != _WHY:
                return readings
    return [*readings[:2], as_it_is]


def _plain(message: str) -> str:
    text = " ".join(without_emoji(message).replace("’", "'").split())
    text = _CONTRACTION.sub(lambda found: _CONTRACTIONS[found[0].lower()], text)
    return _CLOSING.sub("", _OPENING.sub("", text))


def _command(command: Command, option: str, parts: dict[str, str]) -> str | None:
    subject, period = parts["it"], parts.get("when", "")
    if _UNKNOWABLE.match(subject) or _UNKNOWABLE.match(parts.get("who", "")):
        return None
    if option in (_TEAM, _OWNERS):
        return f"{command.name} {option} {quote(subject)}"
    if option == _HAND_OVER:
        return f"{command.name} person:{quote('me' if subject.lower() == 'i' else subject)}"
    subject = _DESCRIBED.sub(r"\1", subject)
    if command is SHOULD_REVIEW:
        subject = _A_CHANGE_TO.sub("", subject)
    if command is CONTRIBUTOR and subject.lower() in ("i", "my"):
        subject = "me"
    if command is CONTRIBUTOR and (within := re.fullmatch(r"(?:in|on|to) (\S+/\S+)(.*)", period)):
        period = f"repo:{within[1]}{within[2]}"
    if command is KNOWS:
        option = f"person:{quote('me' if parts['who'].lower() == 'i' else parts['who'])}"
    # A question never turns into an action such as `opt-out` or `subscribe`.
    if subject.partition(" ")[0].lower() in (*command.verbs, HELP.verb):
        subject = f'"{subject}"'
    return " ".join(filter(None, [command.name, subject, period, option]))
