"""Each parser, with invented samples of its input and the most that it is given."""

from collections.abc import Callable
from typing import NamedTuple

from answers.evidence.gathering import SIGNALS
from answers.evidence.message import Message
from commands.language.follow_ups import read_follow_up
from commands.language.grammar import MAX_QUESTION_LENGTH, parse
from commands.language.sentences import is_judgement, readings_of
from commands.language.table import COMMANDS
from domain.changelogs.entries import entries_in
from domain.classifying.kinds.classifier import commit_kind
from domain.clues.chat import topic_of
from domain.clues.code_names import code_names_in, without_code_names
from domain.clues.frames import frames_in, without_paths
from domain.clues.pastes import as_printed
from domain.clues.references import reference_terms, references_in, without_references
from domain.git import commits
from domain.git.codeowners import CodeOwners
from domain.git.copies import change_key
from domain.git.log import parse_log
from domain.git.mailmap import Mailmap
from domain.git.remotes import without_secrets
from domain.git.reverts import revert_in
from domain.highlights.headlines import headline_in
from domain.highlights.notices import notice_in_message, notice_in_title
from domain.index.passages import passages_of
from domain.pages.parser import parse_page
from domain.pages.text import MAX_PAGE_BYTES, page_text
from domain.people.redaction import HashedIdentities, marks_of
from domain.people.robots.ai_help import mentions_ai_help
from domain.scrubbing import scrub
from domain.source.messages import looks_like_output
from domain.terms import terms_in, topic_words
from domain.themes.subjects import read_subject
from ingest.sources.git.writing.file_index import MOST_FILE_BYTES
from tests.support.pages import page

_NOW = 1_750_000_000
_HIDDEN = HashedIdentities("salt", dict.fromkeys(marks_of("salt", "Ada Quill", "ada@acme.example"), 1))


class Target(NamedTuple):
    run: Callable[[str], None]  # may raise only a `UserError`
    samples: list[str]
    limit: int  # characters


def _clues(text: str) -> None:
    for frame in frames_in(text):
        assert frame.lines is None or frame.lines[0] <= frame.lines[1]
    message = Message.of(as_printed(text))
    assert all(signal(message).keys for signal in SIGNALS)
    assert all(each.term.isascii() for each in references_in(text))
    assert all(word.term.isascii() and word.term.isalnum() for word in topic_words(topic_of(text)))
    for read in (code_names_in, looks_like_output, _HIDDEN.redact_lines):
        read(text)
    without_secrets(without_references(without_code_names(without_paths(text))))


def _grammar(text: str) -> None:
    if text.startswith("/"):
        query = parse(text, _NOW)
        assert query.typed()
    else:
        _ = read_follow_up(text), is_judgement(text)
        assert all(reading.typed() for reading in readings_of(text, _NOW))


def _log(text: str) -> None:
    for commit in parse_log(text.encode(errors="replace")):
        subject, body = commit.subject, commit.body
        _ = commits.co_authors(body), commits.reviewers(body), mentions_ai_help(body), change_key(commit)
        _ = commit_kind(subject, body, commit.changes), revert_in(subject, body), read_subject(subject)
        assert all(term.isascii() for term in reference_terms(commit.sha, subject, body))
        terms_in(commits.prose_of(body))
        _ = commits.explanation_of(body), headline_in(subject, body[:4800]), notice_in_message(subject, body)
        _ = notice_in_title(subject[:300], read_subject(subject)), list(entries_in(body))


def _codeowners(text: str) -> None:
    Mailmap(text).lookup("Ada", "ada@acme.example")
    for is_for_gitea in (False, True):
        owners = CodeOwners(text, is_for_gitea)
        for path in ("docs/a b/guide.md", "a/" * 40 + "a" * 60):
            owners.owners_of(path)


def _page(text: str) -> None:
    parse_page(_HIDDEN.redact_page(page_text(text.encode(errors="replace")), "Gwen Ashgrove"))


def _source(text: str) -> None:
    kept = scrub(text)
    assert kept.count("\n") == text.count("\n")
    for path in ("a.c", "a.py", "a.cmake"):
        assert all(each.first <= each.last for each in passages_of(path, text, kept))


_CLUES = [
    "Traceback:\n  File \"/srv/site-packages/app/pump.py\", line 12, in start\nValueError: no pump 'a1'",
    "at com.acme.Pump.start(Pump.java:12)\nCaused by: at Pump.stop (C:\\src\\pump.js:12:3)",
    "src/pump.c:12:3: error: in pump_start() https://x.example/acme/rocket/blob/main/a.c#L3-L9",
    "hey <@U1> :wave: who knows acme/rocket#12, PR 7, ABC-123, 0a1b2c3d or Pump::startUp()? "
    "thanks, Ada Quill",
    "https://u:p@x.example/a/b/-/merge_requests/4 点火の順序 HTTP/3 C++ ada@acme.example",
]
_QUESTIONS = [
    "who last touched engine/pump.c in acme/rocket other than Ada Quill since March 2025?",
    "what is Bruno working on? what happened in rocket between v1.0..v2.0",
    "who should review #12, and why was `pump_start` reverted last 3 weeks",
    "ok thanks, what about on linux? anyone else",
    '/who-knows "fuel pump" not:Ada repo:rocket path:engine since:90d ```Error: no pump```',
    "/contributor-digest subscribe acme/* every:week day:monday 4 July 2026 to Q3 2026",
    *(
        f"{command.name} {usage.verb} rocket 2025-05"
        for command in COMMANDS.values()
        for usage in command.usages
    ),
]
_LOG = (
    f"{'a' * 40} 1700000000\0Ada\0ada@acme.example\0Bo\0bo@acme.example\0"
    '[x] fix(pump)!: Revert "Bump a to 1.2" (#12)\0'
    "This reverts commit 0a1b2c3d, so that it starts. <!-- a -->\nCloses #4 https://x.example/a ABC-123\n"
    "Co-authored-by: Bo <bo@acme.example>\nReviewed-by: @cy, Di Vale (all)\nGenerated with token=x\n\0"
    f"\n:100644 100644 {'b' * 40} {'c' * 40} R090\0old.c\0new.c\0:000000 160000 0 {'c' * 40} A\0sub\0"
    "1\t2\t\0old.c\0new.c\0-\t-\tsub\0"
)
_OWNERS = (
    "# Owners\n* @acme/all\n/docs/**/*.md ada@acme.example\ndocs/a\\ b/ @bo # why\n^[Docs][2] @cy\n!*.lock\n"
    "a/*/a*a/** @di\n(a+)+/.*\\\\.go{1,2} @di\nAda <ada@acme.example> A <a@home.example>\n"
)
_SOURCE = (
    "export const f = async (a) => {\n  throw new Error(`no ${a} here`)\n}\nstatic int *g(int "
    "(*a)(), b) {\n}\n"
    "class A(B):\n    def c(self):\n        api_key = 'x' + \"%s y\"\n#define D 1\n"
    "password: |\n  x\n-----BEGIN KEY-----\nAb1\n-----END http://u:p@x <token>a</token> some plain words\n"
)
_PAGE = page("Gwen Ashgrove", "acme/station")

TARGETS = {
    "clues": Target(_clues, _CLUES, MAX_QUESTION_LENGTH),
    "grammar": Target(_grammar, _QUESTIONS[:6] * 5 + _QUESTIONS[6:], MAX_QUESTION_LENGTH),
    "log": Target(_log, [_LOG], 100_000),
    "codeowners": Target(_codeowners, [_OWNERS], 100_000),
    "pages": Target(
        _page, [_PAGE, f"<html><body><p>{'</p><p>'.join(_PAGE.splitlines())}"], MAX_PAGE_BYTES // 8
    ),
    "source": Target(_source, [_SOURCE], MOST_FILE_BYTES // 4),
}
