"""The sentences that ask something other than who to ask. All the rest are for the ranker.

In each, `it` is what the question is about, `who` a person, and `when` whatever follows.
"""

import re
from typing import NamedTuple

from commands.language.table import BUS_FACTOR, CONTRIBUTOR, DIGEST, KNOWS, SHOULD_REVIEW, WORKED_ON, Command


class Pattern(NamedTuple):
    command: Command
    form: re.Pattern[str]
    verb: str
    options: dict[str, str]


def _pattern(command: Command, *forms: str, verb: str = "", **options: str) -> list[Pattern]:
    return [Pattern(command, re.compile(form, re.I | re.S), verb, options) for form in forms]


_IT, _WHO = r"(?P<it>.+)", r"(?P<who>\S+(?: \S+){0,3}?)"
_SOMEONE = (
    r"(?:who|which (?:people|person|engineers?|developers?|devs?)|(?:is there |does |has |is |can "
    r"|could )?(?:any|some)(?:one|body)(?: who| that)?)(?: here| else| on the team)?"
)
_WORK_ON = r"(?:work|contribut|commit|hack)(?:s|es?|t?ed|t?ing)? (?:on|to|in)|active (?:on|in)"
_CHANGED = r"touch(?:ed|ing)|chang(?:ed|ing)|edit(?:ed|ing)|modified|updated"
_WROTE = r"wrote|written|authored|built"
_TOUCHED = rf"(?:{_CHANGED}|{_WROTE}|{_WORK_ON}|bumped|fixed)"
_VERSION = r"(?:[a-z][\w-]*-|v)?\d+(?:[._]\d+)+[\w.-]*|v\d+"
_LAST = r"(?:last|most recently)"
_RIGHT = r"(?:the |a |an |our )?(?:best|right|good|main|go-to|correct)"
_LEAVES = (
    r"(?:leaves?|left|(?:is|am) (?:leaving|gone|away)|quits?|retires?|moves? on|(?:goes|go|went) on \w+"
    r"(?: leave)?|(?:were|was) to leave)"
)
_OWNERS = r"(?:the |our )?code ?owners(?: file)? (?:of|in|for) (?P<it>\S+)"
_MEMBERS = (
    r"(?:who (?:(?:is|are) (?:all )?(?:on|in|part of)|belongs to|works (?:on|in)(?=.* team$))"
    r"|(?:who (?:is|are) )?(?:the )?(?:members|people) (?:of|on|in))"
)

ABOUT_A_PERSON = [
    *_pattern(
        KNOWS,
        rf"(?:is|am|does|do) {_WHO} still (?:(?:actively )?work(?:ing)? (?:on|in)|active (?:on|in)|on|own"
        r"(?:ing)?|maintain(?:ing)?|look(?:ing)? after|involved (?:in|with)|contribut(?:e|ing) to"
        rf"|responsible for) {_IT}",
        rf"(?:is|does) {_WHO} still (?:around|here|active|contribute|commit|work here|with us)(?P<it>)",
        show="still",
    ),
    *_pattern(
        KNOWS,
        rf"(?:is|am|would) {_WHO} (?:be |still )?(?:{_RIGHT} (?:person|one|contact)|the (?:one|person|owner"
        r"|maintainer))(?: to (?:ask|talk to|ping|contact))?(?: (?:for|about|on|of))? ?(?P<it>.*)",
        rf"should (?:i|we) (?:ask|ping|talk to|contact) {_WHO}(?: (?:about|for|on) |$)(?P<it>.*)",
        show="right",
    ),
]
# Each one that fits is tried in turn, until the person or repository that it needs is found.
PATTERNS = [
    *ABOUT_A_PERSON,
    *_pattern(
        WORKED_ON,
        r"(?:who|what|(?:which|what) (?:commit|change|pr|pull request|patch)s?) "
        r"(?:(?:could|might|may) have |has )?(?:broke|broken|regressed|caused|introduced "
        rf"(?=.*\b(?:bug|regression|crash|leak)))\b ?{_IT}",
        show="suspects",
    ),
    *_pattern(
        WORKED_ON,
        r"(?:i am|i'm|im|we are|we're|i have|i've|i) (?:\w+ )?(?:new (?:to|in|on)|joined|started (?:on|in))"
        r" (?P<it>[^,.;?]+?(?:\.\w+)?)(?:(?:[,.;?]| and| -) (?:where|who|what|how|any|can|help)\b.*)?",
        r"(?:i am|i'm|im|we are|we're) new(?P<it>)(?:(?: here)?[,.;] .*)?",
        r"(?:(?:an?|the) )?(?:\w+ )?(?:overview|tour|map|lay of the land)(?: (?:of|for|on) |$)(?P<it>.*)",
        r"(?:what are )?(?:the |all )?(?:main )?(?:areas|parts|components|subsystems) (?:of|in) (?P<it>.+)",
        r"who (?:owns|does|looks after|works on|maintains) (?:what|which \w+)(?: (?:in|on|of) |$)(?P<it>.*)",
        r"(?:how is (?P<it>.+?) (?:organi[sz]ed|structured|laid out))",
        r"(?:me )?around(?: |$)(?P<it>.*)",
        show="areas",
    ),
    *_pattern(
        WORKED_ON,
        rf"(?:who|when) (?:has |was |were )?(?:{_LAST}|the last (?:one |person )?to) "
        rf"(?:{_TOUCHED}|touch|change|edit|modify|update) {_IT}",
        rf"who (?:has )?{_TOUCHED} (?P<it>.+?) {_LAST}(?P<when> in \S+)?",
        rf"when (?:was|were|did) (?P<it>.+?) (?:last (?:{_CHANGED}|change)|(?:{_CHANGED}|change) last)",
        r"(?:(?:what|who) (?:is|was|made) )?(?:the )?(?:last|latest|most recent) (?:change|commit|edit) "
        rf"(?:to|in|of|on) {_IT}",
        order="last",
    ),
    *_pattern(
        WORKED_ON,
        rf"who (?:(?:first|originally) (?:{_TOUCHED}|added|created)|created|added|introduced|started"
        rf"|began) {_IT}",
        r"(?:when|why) (?:was|were) (?P<it>.+?) (?:first )?(?:added|created|introduced)",
        order="first",
    ),
    *_pattern(
        WORKED_ON,
        r"(?:who|why (?:did|have) (?:we|they|someone)) (?:has )?"
        rf"(?:revert(?:ed)?|roll(?:ed)? back|back(?:ed)? out|undid)(?: {_IT})?",
        r"(?:why|when) (?:was|were|did|has) (?P<it>.+?) (?:been |get )?(?:reverted|rolled back|backed out)",
        rf"(?:did|has) (?:we|(?:any|some)(?:one|body)) revert(?:ed)? {_IT}",
        rf"what (?:was|got|has been) reverted(?: in {_IT})?",
        show="reverts",
    ),
    *_pattern(
        WORKED_ON,
        r"why (?:was|were|(?:did|do|have|has) (?:we|they|someone|you)|(?:is|are|did|has)(?= .+ed$)) "
        rf"(?!my |i ){_IT}",
        r"who (?:has )?(?P<it>(?:removed|deleted|dropped) .+)",
        show="why",
    ),
    *_pattern(
        DIGEST,
        r"(?:what (?:is|was) (?:new )?|what (?:has )?(?:changed|shipped|landed|happened|went|came) (?:out )?"
        rf"|(?:the )?(?:release notes|changelog|changes|highlights|news) )(?:in|with|for|of|into) (?:the )?"
        rf"(?P<it>(?:\S+ ){{0,3}}?)(?:version |release )?(?P<when>{_VERSION})(?: release)?",
        rf"what (?:is new|changed|shipped) in (?:version |release )?(?P<when>{_VERSION}) (?:of|in|for) {_IT}",
        r"what (?:has )?(?:happened|changed|was done|went on|shipped)(?: (?:in|to|on) (?P<it>.+?))?? "
        r"(?P<when>(?:last|this) (?:week|month|quarter|year)|in (?:[a-z]+|q[1-4])(?: \d{4})?|in \d{4}"
        r"(?:-\d\d)?)",
        r"(?:(?:the|a) )?(?:(?P<when>(?:last|this) month|[a-z]+ \d{4})(?:'s)? |monthly |contributor )?"
        rf"(?:digest|recap)(?: (?:for|of|from|on))?(?: {_IT})?",
        rf"who (?:is|are|was|were) new (?:in|to|on) {_IT}",
    ),
    *_pattern(
        DIGEST,
        r"what (?:did|has) (?:the |our )?(?:team (?P<team>\S+)|(?P<before>\S+(?: \S+)?) team) "
        r"(?:been )?(?:do|done|doing|ship|shipped|work(?:ed|ing)? on)(?: (?P<when>.+))?",
    ),
    *_pattern(
        WORKED_ON,
        rf"what (?:has |was |is )?(?:changed|new|happened) (?:in|to|on|with|under) {_IT}",
        show="changes",
    ),
    *_pattern(
        SHOULD_REVIEW,
        rf"{_SOMEONE} (?:(?:should|can|could|would|might|to|needs to|has to) )?(?:i (?:ask|get|pick) to )?"
        rf"(?:please )?(?:reviews?|approve(?= .*(?:\bpr\b|pull|change|patch|[#/.]))|look over) {_IT}",
        r"(?:who (?:is|are|would be|should be) |(?:i am |i'm |we are |we're )?looking for |"
        rf"(?:i |we )?need |suggest |recommend )?(?:{_RIGHT} |the |an? )?"
        rf"(?:reviewers? (?:for|of|on)|(?:person|people|one|someone) to review) {_IT}",
    ),
    *_pattern(
        BUS_FACTOR,
        r"(?:what (?:(?:would|will|do we|would we) )?(?:happens?|breaks?|lose|is at risk) |what |who "
        rf"(?:\w+ )?takes? over )(?:if|when) {_WHO} {_LEAVES}(?: \w+){{0,3}}",
        rf"what (?:rests|depends|relies) (?:only )?on {_WHO} alone",
        r"(?:(?:(?:a|the) )?hand[ -]?over(?: list| plan)? (?:for|of|from)|who (?:\w+ )?takes? over "
        rf"(?:from|for)) {_WHO}",
    ),
    *_pattern(
        BUS_FACTOR,
        rf"(?:check|audit|review|is|are) {_OWNERS}(?: (?:still )?"
        r"(?:up to date|out of date|right|stale|correct))?",
        verb="owners",
    ),
    *_pattern(
        BUS_FACTOR,
        r"(?:(?:what is |how (?:bad|low|high) is )?(?:the |our )?(?:bus|truck)[ -]factor:?"
        rf"(?: (?:of|for|in|on))?|where is (?:the |our )?knowledge thin in) {_IT}",
        r"(?:what is )?(?P<it>\S+?)(?:'s)? (?:bus|truck)[ -]factor",
    ),
    *_pattern(
        CONTRIBUTOR,
        rf"{_MEMBERS} (?:the |our )?(?P<it>\S+(?: \S+){{0,3}}) team",
        rf"{_MEMBERS} (?:the )?(?:team |@(?=\S+/))(?P<it>\S+(?: \S+){{0,3}})",
        r"(?:the )?(?P<it>\S+(?: \S+)?) team(?:'s)? members",
        verb="team",
    ),
    *_pattern(
        WORKED_ON,
        rf"{_SOMEONE} (?:(?:has|have|had|is|are|was|were) )?(?:been )?(?:(?P<when>recently) )?"
        rf"(?:{_WORK_ON}|{_CHANGED}|(?P<wrote>{_WROTE})) {_IT}",
        r"(?:who (?:are|were) )?(?:the )?(?:main |top )?(?:contributors?|committers|authors) "
        rf"(?:to|of|for|on|in) {_IT}",
    ),
    *_pattern(
        KNOWS,
        rf"(?:does|do|would|did|has|have|is|am) {_WHO} (?:ever )?"
        r"(?:know(?: anything| much)?(?: about)?|understand|work(?:ed|ing)? (?:on|with)|touch(?:ed)?"
        rf"|have experience (?:with|in)|familiar with|an expert (?:on|in)) {_IT}",
    ),
    *_pattern(
        CONTRIBUTOR,
        r"what (?:is|am) (?P<it>.+?) (?:currently )?(?:working on|doing|up to)"
        r"(?: (?:(?:right )?now|currently|these days|at the moment))?",
        show="now",
    ),
    *_pattern(
        CONTRIBUTOR,
        r"what (?:did|has|have|is|was|am|does|do) (?P<it>.+?) (?:been )?(?:work(?:ed|ing)? on|do|done"
        r"|doing|up to|contributed?|commit(?:ted)?|changed?|ship(?:ped)?)(?: (?P<when>.+))?",
        rf"(?:the )?(?:profile|activity|contributions) (?:of|for|by) {_IT}",
        r"(?P<it>my|.+?(?='s ))(?:'s)? (?:profile|activity|work|contributions|commits)(?: (?P<when>.+))?",
        r"(?:who (?:am|is)|(?:(?:can|could) you )?tell me about) (?P<it>\S+(?: \S+){0,3})",
    ),
    *_pattern(KNOWS, rf"what (?:did|has|have) {_WHO} (?:do|done|change|changed) (?:on|in|to|with|for) {_IT}"),
]
