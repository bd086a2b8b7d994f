"""Each parser, with its samples and the longest input that it is given."""

from collections.abc import Callable
from typing import NamedTuple

from answers.evidence.gathering import SIGNALS
from answers.evidence.message import Message
from commands.language.follow_ups import read_follow_up
from commands.language.grammar import MAX_QUESTION_LENGTH, parse
from commands.language.sentences import command_in, is_judgement, is_whole_question, readings_of
from domain.changelogs.entries import entries_in, fragment_entries, reads_as_a_changelog
from domain.changelogs.files import is_changelog, is_fragment
from domain.classifying.file_rules import FileRules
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
from domain.git.merges import merge_title
from domain.git.remotes import clone_url, pasted_location, without_secrets
from domain.git.reverts import revert_in
from domain.git.versions import version_of
from domain.highlights.briefs import Brief, Form, fault_in, whole_sentences
from domain.highlights.headlines import headline_in
from domain.highlights.notices import notice_in_message, notice_in_title
from domain.highlights.releases import version_set_by
from domain.index.passages import passages_of
from domain.pages.parser import parse_page
from domain.pages.text import MAX_PAGE_BYTES, page_text
from domain.people.absence import says_away
from domain.people.account_table import read_table
from domain.people.joining import join_identities
from domain.people.model import Identity
from domain.people.redaction import HashedIdentities, marks_of
from domain.people.robots.ai_help import mentions_ai_help
from domain.people.signatures import people_signing
from domain.scrubbing import scrub
from domain.source.imports import imports_in
from domain.source.messages import looks_like_output
from domain.source.secret_files import is_secret_file
from domain.terms import terms_in, topic_words
from domain.themes.subjects import read_subject
from handlers.slack.rendering.incoming import text_of_message
from ingest.sources.git.writing.file_index import MOST_FILE_BYTES
from tools.fuzzing import samples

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
        commits.explanation_of(body)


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
    imports_in(kept)


def _teaching(text: str) -> None:
    is_whole_question(text)
    if command := command_in(text):
        assert parse(command, _NOW).typed()
    else:
        _grammar(text)


def _table(text: str) -> None:
    assert all(row.number > 0 for row in read_table(text.encode()))


def _changelog(text: str) -> None:
    reads_as_a_changelog(text)
    assert all(entry.text for entry in (*entries_in(text, "1.0"), *fragment_entries("news/12.fix.md", text)))


def _commit_message(text: str) -> None:
    subject, _, body = text.partition("\n")
    headline_in(subject, body)
    merge_title(subject, body)
    mentions_ai_help(body)
    notice_in_message(subject, body)
    notice_in_title(subject, read_subject(subject))
    version_set_by(read_subject(subject), ["VERSION"])


def _secrets(text: str) -> None:
    assert scrub(text).count("\n") == text.count("\n")


def _slack_message(text: str) -> None:
    """Puts the text in each kind of place where a message may hold some."""
    runs = [
        {"type": "text", "text": text, "style": {"code": True}},
        {"type": "link", "url": text},
        {"type": "emoji", "name": text[:20]},
    ]
    paragraphs = [
        {"type": "rich_text_section", "elements": [{"type": "text", "text": line}]}
        for line in text.split("\n")
    ]
    blocks = [
        {"type": "section", "text": {"type": "mrkdwn", "text": text}},
        {
            "type": "rich_text",
            "elements": [{"type": "rich_text_preformatted", "elements": runs}, *paragraphs],
        },
    ]
    attachment = {"fallback": text, "fields": [{"title": "Error", "value": text}]}
    text_of_message({"text": text, "blocks": blocks, "attachments": [attachment]})


def _signature(text: str) -> None:
    name, _, email = text.partition("\n")
    signers = [("Ada Quill", "ada@acme.example"), *people_signing(name, email, Mailmap(""))]
    identities = [Identity(id_, *signer, from_page=False, sightings=()) for id_, signer in enumerate(signers)]
    assert all(person.name for person in join_identities(identities, []).people)


def _name(text: str) -> None:
    """Reads the text as a git address, a path, a tag and a member's status."""
    for read in (clone_url, pasted_location, is_changelog, is_fragment, is_secret_file, version_of):
        read(text)
    FileRules().is_authored(text)
    says_away(text, "")


def _attributes(text: str) -> None:
    FileRules(text).is_authored("a b/" * 20 + "a.js")


def _summary(text: str) -> None:
    fault_in(whole_sentences(text), Brief(Form.DIGEST, "acme/rocket", ("Feature: fuel_pump v2.5",)))


TARGETS = {
    "clues": Target(_clues, samples.CLUES, MAX_QUESTION_LENGTH),
    "grammar": Target(_grammar, samples.QUESTIONS[:6] * 5 + samples.QUESTIONS[6:], MAX_QUESTION_LENGTH),
    "teaching": Target(_teaching, samples.TEACHING, MAX_QUESTION_LENGTH),
    "slack": Target(_slack_message, [samples.SLACK_TEXT], 40_000),
    "log": Target(_log, [samples.LOG], 100_000),
    "messages": Target(_commit_message, samples.COMMIT_MESSAGES, 100_000),
    "signatures": Target(_signature, samples.SIGNATURES, 10_000),
    "names": Target(_name, samples.NAMES, 4096),
    "changelogs": Target(_changelog, samples.CHANGELOGS, 100_000),
    "codeowners": Target(_codeowners, [samples.OWNERS], 100_000),
    "attributes": Target(_attributes, [samples.ATTRIBUTES], 100_000),
    "pages": Target(_page, samples.PAGES, MAX_PAGE_BYTES // 8),
    "source": Target(_source, [samples.SOURCE], MOST_FILE_BYTES // 4),
    "secrets": Target(_secrets, samples.SECRETS, 100_000),
    "accounts": Target(_table, samples.TABLES, 100_000),
    "summaries": Target(_summary, [samples.SUMMARY], 40_000),
}
