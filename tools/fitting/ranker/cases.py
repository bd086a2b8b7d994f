"""Messages with known answers, each to be asked in a store that ends before the answer."""

import random
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.cuts import git, head_before, name_of
from benchmarks.questions.drawing import draw
from benchmarks.questions.labelled import labelled_questions
from benchmarks.regressions import regressions_in
from benchmarks.reports.data import reports_by_cut
from domain.classifying.file_languages import language_of
from domain.classifying.file_roles import Role, is_code, role_of
from domain.dictionary import rarity
from domain.git.commits import explanation_of, reviewers, without_pull_request
from domain.months import DAY
from domain.terms import topic_words

# Later cuts are left to the benchmarks.
_DAYS_BEFORE_THE_END = (720, 540, 360)
_YOUNG_SIZES = (5, 12, 50, 250)  # commits, since most of a company's repositories are small
_LATER_COMMITS, _LATER_IN_A_YOUNG_ONE, _DRAWN = 110, 25, 40
_MOST_FILES = 10
_WORDS_IN_A_CHAT = 40
_WINDOW, _MOST_REGRESSIONS = 250, 500
_LABEL = re.compile(r"^(?:\[[^\]]*\]\s*|[\w/.,()!-]+:\s+)+")
_CHAT = (
    "{}",
    "who knows about {}?",
    "{}, who should I ask?",
    "hi all, not sure where to ask this. {}. any pointers appreciated",
    "we hit this in production yesterday after upgrading: {}. has anybody looked into it?",
    "I'm new to this codebase and trying to understand something for a ticket I picked up: {}",
    "{}. it's blocking our release so I'd love to talk to whoever owns that part",
    "sorry, quick one before I head out: {}. we run it on kubernetes behind nginx if that matters",
    "{}, at least on my macbook with docker. Grafana shows it started on Tuesday",
    "weiß jemand, wer mir bei {} weiterhelfen kann?",
    "bonjour, qui s'occupe de {} ? ça ne marche plus chez nous",
    "alguém conhece {}? preciso de ajuda",
    "one of our customers noticed this and I can reproduce it on my machine. {}",
)
_ABOUT_SETTINGS = (
    "this seems to have no effect on our staging machines, why?",
    "is this right?",
    "our config:",
)


class Case(NamedTuple):
    kind: str
    text: str
    files: frozenset[str] = frozenset()
    people: frozenset[str] = frozenset()  # addresses
    pattern: str = ""  # of the right paths, in place of `files`
    author: str = ""  # of a change that is to be reviewed
    window: tuple[str, ...] = ()  # the commits among which a regression's cause is, newest first
    blamed: str = ""


class Cut(NamedTuple):
    repo: Path
    commit: str
    cases: list[Case]
    has_source: bool = True
    is_young: bool = False


def cuts_of(repo: Path, data_sets: Sequence[Path]) -> list[Cut]:
    """Oldest first. The last is the end of the history."""
    chance, end = random.Random(name_of(repo)), int(git(repo, "log", "-1", "--format=%ct"))
    main_line = git(repo, "rev-list", "--first-parent", "--reverse", "HEAD").split()
    cuts = []
    for size in _YOUNG_SIZES:
        later = _later_commits(repo, main_line[size], main_line[2 * size + 30], _LATER_IN_A_YOUNG_ONE, chance)
        cuts.append(
            Cut(
                repo,
                main_line[size],
                [*(each for each in later if each.text), *_known(repo, main_line[size], chance)],
                is_young=True,
            )
        )
    reports = reports_by_cut(repo, data_sets)
    for commit, own in reports.items():
        cuts.append(Cut(repo, commit, [case for report in own for case in _reported(report, chance)]))
    for days in _DAYS_BEFORE_THE_END[2 if reports else 0 :]:
        commit, until = (head_before(repo, end - each * DAY) for each in (days, days - 90))
        cuts.append(Cut(repo, commit, list(_later_commits(repo, commit, until, _LATER_COMMITS, chance))))
    return [*cuts, Cut(repo, main_line[-1], list(_about_today(repo, chance)))]


def review_cuts_of(repo: Path) -> list[Cut]:
    """For a repository that is asked only for reviewers."""
    end, chance, cuts = int(git(repo, "log", "-1", "--format=%ct")), random.Random(name_of(repo)), []
    for days in _DAYS_BEFORE_THE_END:
        commit, until = (head_before(repo, end - each * DAY) for each in (days, days - 170))
        later = _later_commits(repo, commit, until, 3 * _LATER_COMMITS, chance)
        cuts.append(Cut(repo, commit, [each for each in later if each.kind == "review"], has_source=False))
    return cuts


def regression_cut_of(repo: Path) -> Cut:
    """Each is asked about in a run of commits around the one that it blames, which ends before the fix."""
    commits, chance, cases = git(repo, "rev-list", "--no-merges", "HEAD").split(), random.Random(1), []
    ages = {sha: age for age, sha in enumerate(commits)}
    for fix, subject, blamed in regressions_in(repo, len(commits)):
        newest = ages.get(blamed, 0) - chance.randrange(_WINDOW)
        if newest > ages[fix]:
            text = _LABEL.sub("", subject) if chance.random() < 0.5 else subject
            cases.append(
                Case("regression", text, window=tuple(commits[newest : newest + _WINDOW]), blamed=blamed)
            )
    return Cut(repo, git(repo, "rev-parse", "HEAD"), cases[:_MOST_REGRESSIONS])


def _reported(report, chance: random.Random) -> Iterator[Case]:
    title = report.text.strip().partition("\n")[0]
    yield Case("report", report.text, report.files, report.people)
    if told := _told(report.text):
        yield Case("told", told, report.files, report.people)
    yield Case("title", title, report.files, report.people)
    yield Case("chat", chance.choice(_CHAT[1:]).format(title.rstrip(". \r")), report.files, report.people)


def _told(text: str) -> str:
    """The start of a report's prose, which reads as somebody would put it in a chat."""
    prose = re.sub(r"```.*?```|<!--.*?-->", "", text.partition("\n")[2], flags=re.S)
    lines = [line.strip() for line in prose.split("\n") if re.match(r"[A-Z][a-z' ].* .* .* .* .* .* ", line)]
    return " ".join(" ".join(lines).split()[:_WORDS_IN_A_CHAT])


def _later_commits(repo: Path, start: str, end: str, most: int, chance: random.Random) -> Iterator[Case]:
    """Each is asked about by its subject, by a few of its words, by its body, and by its files."""
    log = git(
        repo,
        "log",
        "--no-merges",
        "--no-renames",
        "--name-only",
        "-z",
        "--format=%x00%x01%ae%x00%s%x00%b",
        f"{start}..{end}",
    )
    records = [record.split("\0") for record in log.split("\0\x01")[1:]]
    for address, subject, body, *names in chance.sample(records, min(most, len(records))):
        files, author = frozenset(name.strip() for name in names if name.strip()), frozenset([address])
        if not 0 < len(files) <= _MOST_FILES or "[bot]" in address:
            continue
        right = frozenset(file for file in files if role_of(file) is Role.SOURCE) or files
        subject = without_pull_request(subject)
        words = [word.written for word in topic_words(_LABEL.sub("", subject))][1:]
        subject = _LABEL.sub("", subject) if chance.random() < 0.6 else subject
        if len(words) > 1:
            yield Case("subject", chance.choice(_CHAT).format(subject), right, author)
            start_at = chance.randrange(len(words) - 1)
            yield Case(
                "few words", " ".join(words[start_at : start_at + chance.randint(1, 3)]), right, author
            )
        if len((explanation := explanation_of(body)).split()) > 12:
            yield Case("body", explanation, right, author)
        if others := frozenset(email or name for name, email in reviewers(body)) - author:
            yield Case("review", "", files, others, author=address)
        else:
            yield Case("files", "", files, author)


def _known(repo: Path, commit: str, chance: random.Random) -> Iterator[Case]:
    """A young repository's next commits are mostly about new things. People ask about what is there."""
    root = git(repo, "rev-list", "--max-parents=0", "--first-parent", commit)
    for case in _later_commits(repo, root, commit, _LATER_IN_A_YOUNG_ONE // 2, chance):
        if case.kind == "few words":
            yield case._replace(kind="known", text=chance.choice(_CHAT).format(case.text))
    for kind, questions in draw(repo, 3, seed=2, commit=commit).items():
        yield from (Case(kind, each.text, each.files) for each in questions if each.files)
    yield from _commented(repo, commit, 8, chance)


def _commented(repo: Path, commit: str, most: int, chance: random.Random) -> Iterator[Case]:
    """A few words of a comment, in another order. They tell what the code does, which no commit need say."""
    search = ["git", "-C", repo, "grep", "-I", "-z", "-E", r"^\s*(#|//|/?\*) +([A-Za-z]+ ){6}", commit]
    lines = (
        subprocess.run(search, capture_output=True, check=False).stdout.decode(errors="replace").split("\n")
    )
    comments = [line.removeprefix(f"{commit}:").split("\0", 1) for line in lines if "\0" in line]
    repeats = Counter(text for _, text in comments)
    comments = [
        (path, text) for path, text in comments if role_of(path) is Role.SOURCE and repeats[text] == 1
    ]
    for path, text in chance.sample(comments, min(most, len(comments))):
        words = sorted((word.written for word in topic_words(text)), key=rarity)[-chance.randint(2, 4) :]
        yield Case("comment", chance.choice(_CHAT[:4]).format(" ".join(words)), frozenset([path]))


def _configured(repo: Path, chance: random.Random) -> Iterator[Case]:
    """A piece of configuration, made of keys that one source file spells out."""
    found = git(repo, "grep", "-I", "-z", "-o", "-E", '"[A-Za-z]{3,}([._][A-Za-z]{3,})+"', "HEAD").split("\n")
    holders = defaultdict(set)
    for path, key in (line.removeprefix("HEAD:").split("\0") for line in found):
        holders[key.strip('"')].update([path] if role_of(path) is Role.SOURCE and is_code(path) else [])
    keys = defaultdict(list)
    for key, paths in holders.items():
        if len(paths) == 1 and not language_of(key):
            keys[paths.pop()].append(key)
    for path in chance.sample(sorted(keys), min(_DRAWN, len(keys))):
        own = chance.sample(keys[path], min(len(keys[path]), chance.randint(1, 3)))
        settings = "\n".join(
            f"  {key}{chance.choice((': ', ' = ', ' '))}{chance.randrange(500)}" for key in own
        )
        yield Case("settings", f"{chance.choice(_ABOUT_SETTINGS)}\n{settings}", frozenset([path]))


def _about_today(repo: Path, chance: random.Random) -> Iterator[Case]:
    for kind, questions in draw(repo, _DRAWN, seed=2).items():
        yield from (Case(kind, each.text, each.files) for each in questions if each.files)
    yield from _commented(repo, "HEAD", _DRAWN, chance)
    yield from _configured(repo, chance)
    paths = git(repo, "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    for path in chance.sample(paths, _DRAWN // 2):
        name = path.rpartition("/")[2]
        typed = (
            name if sum(each.endswith(f"/{name}") for each in paths) == 1 and chance.random() < 0.5 else path
        )
        yield Case("paths", chance.choice(_CHAT).format(typed), frozenset([path]))
    for each in labelled_questions():
        if each.repo == name_of(repo) and each.use == "fit":
            yield Case("everyday", each.text, pattern=each.pattern)


def not_about_code() -> list[Case]:
    return [
        Case("not code", each.text) for each in labelled_questions() if not each.repo and each.use == "fit"
    ]
