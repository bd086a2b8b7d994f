"""Whatever in a message may be a path, with its line and function where it is a frame or a compiler's error.

Only a repository's own paths can tell which are real, so no format needs a pattern of its own.
"""

import re
from bisect import bisect_right
from typing import NamedTuple

from domain.index.paths import PIECE

_MOST_LOCATIONS = 400
_RUN = re.compile(r"""(?<![^\s"'`<>,;|])(?=[^\s"'`<>,;|]*?[./\\:])[^\s"'`<>,;|]{3,600}+""")
_FILE_NAME = re.compile(
    r"[^./\\:]\.[A-Za-z][\w+]{0,9}+(?![./\\]\w|[/\\])|(?<![\w.-])[A-Z][a-z]+file(?![\w./])"
)
_LINE = re.compile(
    r"""
    (?: ["'`]?,?\s+(?:on\s)?line\s+ | :line\s | :\s?[L\[]? | \?[\w=&]*\#L | \#L | \((?=\d+(?:,\s?\d+)*\)) )
    (?P<first>\d{1,7})(?!\d) (?:C\d+)? (?:-L?(?P<last>\d{1,7})(?!\d))?
    [,\d:)\]\s-]{0,14}
    (?: in\s+[`']?(?:\w+[#.])?(?P<function>\w+) | (?:fatal\s)?(?P<severity>error|warning|note)\b )?
    """,
    re.VERBOSE,
)
# Java names the package where the others name the folder: `at com.acme.Pump.start(Pump.java:12)`.
_JVM_METHOD = re.compile(r"(?<![\w.])(?P<package>(?:[a-z_]\w*+\.)*+)(?P<method>[A-Z][\w$]*+\.[\w$<>-]++)\(")
# As in `in pump_start src/pump.c:12` and `at Pump.start (src/pump.js:12:3)`.
_FUNCTION_BEFORE = re.compile(r"(?<!\w)(\w++)(?: ?\([^()]{0,100}\))?\s++(?:at |in )?$")
_INSTALLED = re.compile(r".*(?:^|/)(?:(?:site|dist)-packages|node_modules|pkg/mod|registry/src/[^/]+|gems)/")
_SYSTEM = re.compile(
    r"^\W*/(?:usr/(?:local/)?(?:lib|lib64|include|share|go)|rustc)/|/lib/python\d|/Python\d+/Lib/|node:"
    r"|^\W*internal/(?:modules|process)/"
)
# Python and pytest list the outermost frame first.
_OUTERMOST_FIRST = re.compile(r'\.py", line \d|\.py:\d+: (?:in \w|\w*(?:Error|Exception)\b)|\.py in \w+\(')
_NEXT_EXCEPTION = re.compile(r"Caused by:|The above exception was|During handling of the above")
_SEVERITY = re.compile(
    r"(?P<warning>\bwarn(?:ing)?\b|^w: )|error|exception|panic|traceback|^e: ", re.I | re.M
)


class Location(NamedTuple):
    written: str  # with forward slashes, and whatever came before the repository's top
    folders: list[str]  # as `domain.index.paths` cuts them into pieces
    name: list[str]  # none for a module or a folder
    lines: tuple[int, int] | None = None
    functions: tuple[str, ...] = ()
    is_installed: bool = False  # `folders` then begins with the package's name
    is_package: bool = False  # `folders` is a JVM package

    @property
    def url(self) -> str:
        return self.written.lstrip("([")


def locations_in(text: str) -> list[Location]:
    """Returns the likeliest cause first: errors before warnings, the first exception, its innermost frame."""
    exceptions = [each.start() for each in _NEXT_EXCEPTION.finditer(text)]
    severities = {each.start(): bool(each["warning"]) for each in _SEVERITY.finditer(text)}
    marks, direction = list(severities), -1 if _OUTERMOST_FIRST.search(text) else 1
    ranked = []
    for run in _RUN.finditer(text):
        if found := _location(text, run):
            location, severity = found
            mark = bisect_right(marks, run.start())
            is_warning = severity != "error" if severity else bool(mark) and severities[marks[mark - 1]]
            exception = bisect_right(exceptions, run.start())
            rank = (is_warning, severity != "error", -direction * exception, direction * run.start())
            ranked.append((rank, location))
    distinct = {(each.written, each.lines): each for _, each in sorted(ranked, key=lambda each: each[0])}
    return list(distinct.values())[:_MOST_LOCATIONS]


def frames_in(text: str) -> list[Location]:
    return [each for each in locations_in(text) if each.lines]


def without_paths(text: str) -> str:
    rest, done = [], 0
    for run in _RUN.finditer(text):
        if (name := _last_name(run[0])) or "/" in run[0]:
            line = name and _LINE.match(text, run.start() + name.end())
            rest.append(text[done : run.start()])
            done = max(run.end(), line.end("first") if line else 0)
    return " ".join([*rest, text[done:]])


def _last_name(run: str) -> re.Match[str] | None:
    """Finds the file name that has a line, or else the last. `Pump.start(Pump.java:12)` has two names."""
    names = list(_FILE_NAME.finditer(run))
    return next((each for each in names if _LINE.match(run, each.end())), names[-1] if names else None)


def _location(text: str, run: re.Match[str]) -> tuple[Location, str | None] | None:
    """Reads a location, with whether the compiler calls it an error or a warning."""
    name = _last_name(run[0])
    path = (run[0][: name.end()] if name else run[0]).replace("\\", "/")
    installed = _INSTALLED.match(path)
    if _SYSTEM.search(path) and not installed:
        return None
    line = name and _LINE.match(text, run.start() + name.end())
    if name and not line and "/" not in path and path.count(".") > 1 and run[0][name.end() :].startswith("("):
        name = None
    folder, _, base = path[installed.end() if installed else 0 :].rpartition("/") if name else (path, "", "")
    functions = _functions(text, run.start(), line) if line else ()
    if method := line and _JVM_METHOD.search(base):
        folder, base = method["package"], base[method.end() :]
        functions = tuple(re.findall(r"\w+", method["method"]))
    location = Location(
        written=path,
        folders=PIECE.findall(folder.lower()),
        name=PIECE.findall(re.split(r"[(=:]", base)[-1].lower()),
        lines=(int(line["first"]), max(int(line["first"]), int(line["last"] or 0))) if line else None,
        functions=functions,
        is_installed=bool(installed),
        is_package=bool(method),
    )
    return location, line["severity"] if line else None


def _functions(text: str, start: int, line: re.Match[str]) -> tuple[str, ...]:
    if line["function"]:
        return (line["function"],)
    before = _FUNCTION_BEFORE.search(text[max(0, start - 150) : start])
    return (before[1],) if before else ()
