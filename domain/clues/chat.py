"""Takes the chat off a message, in English: greetings, emoji codes, and the words that only ask."""

import re

from domain.likeness import is_slip
from domain.people.names import word_set
from domain.terms import is_stop_word

_EMOJI = r"(?<![\w:])(?::[a-z0-9_+'-]{1,50}:)+(?!\w)"
_MARKUP = re.compile(rf"```|{_EMOJI}|<[@#!][^<>\s]{{1,80}}>|@(?:here|channel)\b")
_CLAUSE_END = re.compile(r"(?<![,;:!?…])[,;:!?…]++(?:\s|$)|(?<![.\s])\.(?:\s|$)|\s[-–—]\s|\n")
_SOMEONE = (
    r"(?:who(?:m|'?s|'d)?|(?:any|some)(?:one|body)|which (?:team|people|person|engineers?|developers?|devs?))"
)
_MODAL = (
    r"(?:can|could|should|would|might|may|will|shall|do|does|did|has|have|had|i|we|to|here|else|who|that"
    r"|actually|really|usually|currently|best|need|want)"
)
_TO_BE = (
    r"(?:is|are|was|were|be|been|the|an?|our|any|best|right|good|main|go-to|resident|able|most|here|with)"
)
_ROLE = r"(?:experts?|specialists?|gurus?|owners?|maintainers?|person|people|(?:point of )?contact|team)"
_PREPOSITION = r"(?:about|on|in|with|for|of|at|to|regarding|around)"
# What may follow a verb before the topic begins.
_TRIMMINGS = (
    r"(?: (?:me|us|out|after|care|an eye|(?:the )?most|anything|something|much|more|a lot|a bit|how|for help"
    rf"|(?:their|the) way))*+(?: to(?= {_PREPOSITION} ))?(?: {_PREPOSITION})?"
)
_ASKING = re.compile(
    # Bounded, or a long run of these words would be read again from each of them.
    r"(?<![\w/.-])(?:(?:is there|does|do you know|is|has|can|could|looking for|need|tell me|know) ){0,6}"
    rf"{_SOMEONE}(?: {_MODAL})*(?:"
    # "who is the best person to ask about", "anyone familiar with", "who is on"
    rf"(?: {_TO_BE})*(?: (?:{_ROLE}|one|in charge|responsible|familiar|experienced?|expertise|"
    r"knowledge(?:able)?"
    rf"|behind|working))+(?: to (?:ask|talk|speak|contact|ping|help))?(?=\s|$){_TRIMMINGS}"
    rf"|(?:(?<='s)|(?<=whos)| is| are| was| were| be)(?: (?:{_PREPOSITION}|our))?"
    # "who knows about", "who do I talk to about", whatever the verb
    rf"|(?<!'s) [a-z]+(?=\s|$){_TRIMMINGS}|)(?=\s|$)",
    re.I,
)
_OPENING = re.compile(
    r"^(?:(?:(?:hi|hey|yo)(?: (?:team|folks|all|everyone))?|please|pls"
    r"|(?:can|could|would) you(?: please)?(?: help| tell| find| show)?(?: me| us)?"
    r"|(?:tell me|(?:quick |a )?question|any ideas?) (?:about|on|regarding)|how (?:do|can|should) (?:i|we)"
    r"|(?:do we have (?:an?|any) |any )(?:experts? (?:on|in|for)|(?=.* experts?$))"
    r"|(?:i|we)(?:'m|'re|'ve|'d| am| are| would)?(?: (?:need|want|like|have|having|trying|looking|getting|"
    r"seeing|got"
    rf"|keep|some|a question|help|trouble))+(?: {_PREPOSITION})?|(?:need|looking for) help "
    rf"{_PREPOSITION})(?: |\b))+",
    re.I,
)
_CLOSING = re.compile(r" (?:please|pls|thanks|thank you|for me|around here|here)$", re.I)
_CLOSING_ROLE = re.compile(rf"(?<=\S) {_ROLE}$", re.I)
_PLEASANTRIES = word_set("""
    hi hey hello hiya howdy yo morning afternoon evening thanks thank thx cheers please pls sorry ok okay
    bye goodbye lol haha cool great nice awesome perfect question btw fyi here yes yeah nope
""")
# These are chat beside a pleasantry or a word such as "this", and a topic by themselves.
_FILLER = word_set("""
    team folks everyone everybody guys people friends bot new good quick dumb advance useful helpful helps
    help much lot works worked going doing today day up m s error crash problem issue bug failure trace one
    thing following idea ideas clue seen seeing getting got means anything something just never mind
""")
_WORD = re.compile(r"[^\W_]+(?:_[^\W_]+)*")
_MISTYPED_WHO = re.compile(r"\b(?:woh|hwo|wo|whoo|wh|who) ?([a-z]{3,6})\b", re.I)


def topic_of(message: str) -> str:
    """Returns what the message asks about, which is empty for small talk."""
    text = _MISTYPED_WHO.sub(_mended, _MARKUP.sub("\n", message.replace("’", "'")))
    topics = []
    for clause in _CLAUSE_END.split(text):
        pieces = _ASKING.split(" ".join(clause.split()))
        for piece in pieces:
            topic = _CLOSING.sub("", _OPENING.sub("", piece.strip())).strip()
            topics.append(_CLOSING_ROLE.sub("", topic) if len(pieces) > 1 or topic != piece else topic)
    return " ".join(topic for topic in topics if not _is_chat(topic, message))


def without_emoji(message: str) -> str:
    return re.sub(_EMOJI, " ", message)


def _mended(found: re.Match[str]) -> str:
    return "who knows" if is_slip(found[1].lower(), "knows") else found[0]


def _is_chat(clause: str, message: str) -> bool:
    words = [word for word in _WORD.findall(clause) if word.lower() not in ("the", "a", "an")]
    # A word such as `IT`, or one that is asked by itself, is a topic even if it is a stop word.
    if len(words) == 1 and is_stop_word(words[0]) and (clause == message.strip() or words[0].isupper()):
        return False
    is_trivial = [is_stop_word(word) or word.lower() in _PLEASANTRIES for word in words]
    return not words or (
        any(is_trivial)
        and all(each or word.lower() in _FILLER for each, word in zip(is_trivial, words, strict=True))
    )
