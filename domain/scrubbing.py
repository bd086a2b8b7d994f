"""Takes secrets out of any text, before it is stored or repeated. No scrubber finds them all."""

import re
from collections.abc import Iterator

from domain.dictionary import is_english
from domain.terms import is_stop_word

SCRUBBED = "***"
Span = tuple[int, int]

# The patterns from here to `_TOKEN_FORMAT` are for text in lower case, which is quicker to search.
_NAME = re.compile(
    r"(?:(?P<password>passw(?:or)?d|passphrase|pwd|_pass(?![a-z]))\w{0,60}+"
    r"|(?P<key>secret|token|api[_-]?key|credential)(?:[_-]?key)?(?![a-z])(?P<suffix>\w{1,60}+)?"
    r"|[_-]key(?![a-z])\w{0,60}+)"
)
_STRING = r"""[a-z]?(?:\"\"\"[^"]{0,2000}+\"\"\"|"[^"\n]{0,2000}+"|'[^'\n]{0,2000}+'|`[^`\n]{1,2000}+`)"""
_STRINGS = re.compile(rf"[(\\]?(?:\s{{0,200}}+{_STRING})++")
_LITERAL = re.compile(_STRING.removeprefix("[a-z]?"))
# What may stand between a name and its value.
_ASSIGNS = re.compile(
    r"""\\?["']?(?:,?\s{1,200}+["']?value["']?)?"""  # a name and a value, as in Kubernetes
    r"""\]?(?:[ \t]{1,9}+[\w\[\]]{1,30}+(?= ?=))?[ \t]{0,200}+(?P<sign>:=|=>|==?=?|:-|:(?!:))[ \t]{0,200}+"""
)
_NEXT_ARGUMENT = re.compile(r"""["'][ \t]?,\s{0,200}+""")
_YAML_BLOCK = re.compile(r"[|>][+-]?\n((?P<indent>[ \t]++)[^\n]*+(?:\n(?P=indent)[^\n]*+){0,500}+)")
_ELEMENT = re.compile(r">([^<\n]{1,500}+)</")
_SAID = re.compile(r"[ \t]{1,200}+(?:(?:is|was|to|now):? ){0,2}")
_EXPRESSION = re.compile(
    r"""[\w.:$]{1,200}+[(\[](?:.*[)\]]|\s*$)|[^"'\n]{0,200}?(?:=|\|\||\?\?|\bor) ?["']"""
)
_NO_VALUE = re.compile(r"(?:true|false|none|null|nil|yes|no|\$[a-z_]+|\$[{(].*|<.*>|[~.]?/.*|\d{1,3})?\W*")
_WORD = re.compile(r"\S{1,2000}")
_OPENS_SETTING = re.compile(r"""\n[ \t]*+(?:- |export |set )?["']?[\w.-]*\Z""")
_TAKES_VALUE = re.compile(r"(?:\s--?[\w-]*|\n(?:env|arg) \w*)\Z")
_ELSEWHERE = [
    ("://", re.compile(r"://[^\s/:@]{0,100}+:([^\s/@]{1,200}+)@")),
    ("identified by", re.compile(rf"identified by (?:password )?({_STRING})")),
    ("bearer ", re.compile(r"bearer (?=[^\s\d]{0,200}\d|\S{20})([\w.~+/=-]{8,}+)")),
    ("authorization", re.compile(r"""authorization["']?[:=,] ?["']?(?:basic|token) ([\w.~+/=-]{8,}+)""")),
    ("mysql", re.compile(r"mysql\w*+ [^\n]{0,200}?(?<= )-p([^\s\d]\S*+)")),
    ("curl ", re.compile(r"""curl [^\n]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,100}+:([^\s"']++)""")),
    ("hooks.slack", re.compile(r"""://hooks\.slack[\w.-]{1,50}+/([^\s'"]++)""")),
]

_KEY_BLOCK = re.compile(r"-----BEGIN [A-Z ]{0,40}KEY[A-Z ]{0,40}-----.*?(?:-----END[A-Z ]*-*|\Z)", re.S)
# Tokens that their issuers mark: forges, Slack, clouds, registries, Stripe, model vendors, JWT, and ours.
_TOKEN_FORMAT = re.compile(
    r"(?:gh[pousr]_|github_pat_|glpat-|xox[a-z][.-]|xapp-|wwt_|pypi-AgE|[rs]k_(?:live|test)_)[\w.-]{8,}"
    r"|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|(?:npm_|hf_)[A-Za-z0-9]{30,}|sk-[\w-]{24,}|eyJ[\w-]{10,}\.[\w.-]{20,}",
    re.ASCII,
)
_LONG_RUN = re.compile(r"(?<![\w+/=.-])[\w+/=.-]{13,}+", re.ASCII)
_PIECE = re.compile(r"[\w+/-]{20,}+={0,2}", re.ASCII)
_PART_OF_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_HASH = re.compile(r"(?<![0-9a-z])I?[0-9a-f]{7,64}(?![0-9a-z])")
# A commit's hash is seldom cut to the length of a key of 128 or 192 bits.
_HEXADECIMAL_KEY = re.compile(r"(?<![0-9a-z/])[0-9a-f]{32}(?:[0-9a-f]{16})?(?![0-9a-z])")
# The parts of a random token average 1.9 characters, and those of a long name at least 3.
_LONGEST_RANDOM_PARTS = 2.6


def scrub(text: str) -> str:
    """Returns the text with each secret replaced. Every line keeps its number."""
    # Outside ASCII, lower case may change the length.
    lowered = (text if text.isascii() else text.encode("ascii", "replace").decode()).lower()
    spans = [span for name in _NAME.finditer(lowered) for span in _values_of(name, lowered)]
    spans += [each.span(1) for sign, form in _ELSEWHERE if sign in lowered for each in form.finditer(lowered)]
    spans += [block.span() for block in _KEY_BLOCK.finditer(text)] if "-----BEGIN" in text else []
    spans += [span for run in _LONG_RUN.finditer(text) for span in _tokens_in(text, *run.span())]
    kept, done = [], 0
    for start, end in sorted(spans):
        kept += [text[done:start], SCRUBBED] if start >= done else []
        kept.append("\n" * text.count("\n", max(done, start), end))
        done = max(done, end)
    return "".join([*kept, text[done:]])


def scrub_address(email: str) -> str:
    """An address may look random. A token that was pasted in its place has no `@`."""
    return email if "@" in email else scrub(email)


def _values_of(name: re.Match[str], text: str) -> list[Span]:
    """Finds the value that is given to a name such as `db_password`, in any of the usual ways."""
    at = name.end()
    if element := _ELEMENT.match(text, at):
        spans = [element.span(1)]
    elif assigns := _ASSIGNS.match(text, at):
        spans = _assigned(name, assigns, text)
    elif comma := _NEXT_ARGUMENT.match(text, at):
        spans = [strings.span()] if (strings := _STRINGS.match(text, comma.end())) else []
    else:
        spans = _said(name, text)
    # A name such as `sort_key` or `token_count` is seldom given a secret.
    is_doubtful = not name["password"] and not (name["key"] and not name["suffix"])
    return [
        (start, end)
        for start, end in spans
        if not _NO_VALUE.fullmatch(text[start : min(end, start + 200)].strip("\"'`"))
        and (not is_doubtful or _is_long_string_or_mixed(text[start:end]))
    ]


def _assigned(name: re.Match[str], assigns: re.Match[str], text: str) -> list[Span]:
    at = assigns.end()
    if block := _YAML_BLOCK.match(text, at):
        return [block.span(1)]
    line_end = text.find("\n", at, at + 2000)
    line_end = min(len(text), at + 2000) if line_end < 0 else line_end
    if at < line_end and (strings := _STRINGS.match(text, at)):
        return [strings.span()]
    if _EXPRESSION.match(text, at, line_end) or assigns["sign"].startswith("=="):
        literals = _LITERAL.finditer(text, at, line_end)
        return [each.span() for each in literals if not re.fullmatch(r".[a-z]+_[a-z_]+.", each[0])]
    if not (word := _WORD.match(text, at)):
        return []
    if _OPENS_SETTING.search(text, max(0, name.start() - 200), name.start()):
        return [(at, line_end)]
    # As in “token: renew it sooner”.
    is_sentence = assigns["sign"] == ":" and word.end() < line_end and not _is_mixed(word[0])
    if is_sentence and (not name["password"] or is_english(word[0].rstrip(".,:;"))):
        return []
    return [(at, at + len(word[0].rstrip(".,;)`")))]


def _said(name: re.Match[str], text: str) -> list[Span]:
    """Finds a value with no sign before it: `--password x`, SQL's `PASSWORD 'x'`, “the password is x1”."""
    if not (gap := _SAID.match(text, name.end())):
        return []
    before = text[max(0, name.start() - 60) : name.start() + 1]
    takes_value = _TAKES_VALUE.search(f"\n{before[:-1]}") is not None
    if string := _LITERAL.match(text, gap.end()):
        # A parser's “unexpected token 'x'” holds no secret.
        is_identifier = "_" in before[-2:] or "_" in name[0]
        return [string.span()] if name["password"] or is_identifier or takes_value else []
    word = _WORD.match(text, gap.end())
    if not word or word[0].startswith("-"):
        return []
    value = word[0].rstrip(".,;:?)`")
    is_argument = takes_value and gap[0].isspace() and not _is_prose(value)
    is_secret = is_argument or (_is_mixed(value) and not re.search(r"[(#/]|\.[a-z]", value))
    return [(word.start(), word.start() + len(value))] if is_secret else []


def _is_prose(word: str) -> bool:
    """Whether the name is only being spoken of, as in “the --token option”."""
    return is_stop_word(word) or word.rstrip("s") in ("option", "flag", "argument", "parameter", "switch")


def _is_mixed(word: str) -> bool:
    return len(word) > 6 and bool(re.search(r"\d", word) and re.search("[a-z]", word))


def _is_long_string_or_mixed(value: str) -> bool:
    is_string = _STRINGS.match(value) is not None
    return len(value) > 9 and (is_string or (_is_mixed(value) and " " not in value))


def _tokens_in(text: str, start: int, end: int) -> Iterator[Span]:
    for token in _TOKEN_FORMAT.finditer(text, start, end):
        if token.start() == start or not text[token.start() - 1].isalnum():
            yield token.start(), token.start() + len(token[0].rstrip("."))
    yield from (key.span() for key in _HEXADECIMAL_KEY.finditer(text, start, end))
    yield from (piece.span() for piece in _PIECE.finditer(text, start, end) if _is_random(piece[0]))


def _is_random(run: str) -> bool:
    """A commit's hash is random too, but no secret. Neither is a path or a name made of short words."""
    stretches = [each for each in re.split("[_/+=-]", _HASH.sub("", run)) if len(each) >= 10]
    parts = _PART_OF_NAME.findall(" ".join(stretches))
    letters = sum(map(len, stretches))
    return letters >= 16 and letters < _LONGEST_RANDOM_PARTS * len(parts)
