"""Which place or topic is meant, and which member."""

import re
from typing import NamedTuple

from answers.resolving.paths import resolve_place
from answers.resolving.people import resolve_person
from answers.resolving.repos import repos_holding, resolve_repo_or_holder
from answers.results.assumptions import Moved
from answers.snapshot.access import Asker, MemberElsewhere
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from commands.actions.queueing import admins_to_tell
from commands.context import Caller, Context, RefusedError
from commands.language.grammar import Query, Word, quote_user_text
from commands.language.table import CONTRIBUTOR, Needs
from commands.requests.reading_repos import repo_and_rest
from commands.requests.teaching import Subject
from domain.errors import UserError
from domain.people.names import MENTION
from domain.phrases import joined
from domain.terms import topic_words
from storage.people.members import all_members
from storage.teaching.assignments import Assignment

MOST_TOPIC_WORDS, _LONGEST_TOPIC = 6, 80


class Target(NamedTuple):
    """A place, or with no repository a topic."""

    repo: Repo | None
    paths: tuple[str, ...] = ()
    topic: str = ""  # or an area's name

    @property
    def label(self) -> str:
        return joined(" in ", self.topic or "".join(self.paths[:1]), self.repo.name if self.repo else None)

    @property
    def subject(self) -> Subject:
        """The target in the form that a button carries."""
        if self.repo is None:
            return Subject((self.topic,))
        return Subject((), self.repo.address.full_name, self.topic or next(iter(self.paths), None))

    def is_that_of(self, row: Assignment) -> bool:
        """Whether the stored row is about this place or topic."""
        repo_id, name = (self.repo.id, self.repo.address.full_name) if self.repo else (None, "")
        return row.is_about(repo_id, name, self.paths, self.topic)


class Addressee(NamedTuple):
    name: str
    user_id: str | None
    person: Person | None  # None for a member with no commits


def resolve_target(snapshot: Snapshot, subject: Subject) -> Target:
    """Words that begin with a repository's name and go on with no path of it are a topic."""
    query = Query(CONTRIBUTOR, words=tuple(map(Word, subject.words)), repo=subject.repo)
    name, rest = repo_and_rest(snapshot, query) or (None, list(subject.words))
    typed = subject.path or " ".join(rest)
    looks_like_a_path = subject.path is not None or re.fullmatch(r"\S*[/.]\S*", typed) is not None
    is_exact = name is not None and (
        subject.repo is not None or "/" in name or bool(snapshot.repos.names.named(name))
    )
    if not is_exact and not (looks_like_a_path and (subject.path or repos_holding(snapshot, [typed]))):
        return _topic(snapshot, " ".join(subject.words))
    repo = resolve_repo_or_holder(snapshot, name if is_exact else None, [typed], [])
    tree = snapshot.reads.tree(repo.history) if repo.history and typed else None
    if tree and not tree.place(typed):
        for area, _ in snapshot.reads.derived.areas_and_parts_of(repo):
            if area.name.casefold() == typed.casefold():
                return Target(repo, area.paths, area.name)
    if typed and not (
        looks_like_a_path or subject.repo or "/" in (name or "") or (tree and tree.find(typed).found)
    ):
        return _topic(snapshot, " ".join(subject.words))
    place = resolve_place(snapshot, repo, typed, [])
    return Target(repo, (place.fate.to if isinstance(place.fate, Moved) else place.path,) if place else ())


def _topic(snapshot: Snapshot, typed: str) -> Target:
    topic = re.sub(r"(?i)^(?:the|our|an?) ", "", " ".join(typed.split()).strip(" .!?"))
    if not 0 < len(topic_words(topic)) <= MOST_TOPIC_WORDS or len(topic) > _LONGEST_TOPIC:
        raise UserError(
            f"A topic is one to {MOST_TOPIC_WORDS} words that say something, "
            f"in at most {_LONGEST_TOPIC} characters."
        )
    if snapshot.redact(topic) != topic or MENTION.search(topic):
        raise UserError("A topic cannot name that person.")
    return Target(None, (), topic)


def resolve_addressee(context: Context, snapshot: Snapshot, typed: str) -> Addressee:
    """Finds a member, a contributor, or a contact who has no commits, but nobody who has opted out."""
    people = snapshot.people
    if (user_id := _member_meant(context, snapshot, typed)) is None:
        person = resolve_person(snapshot, typed, [])
        if not person.can_be_asked:
            raise UserError(f"{person.name} cannot be asked: that is a bot, or somebody who has left.")
        return Addressee(person.name, person.user_id, person)
    linked = people.linked_to(user_id)
    known = [*linked, *(each.person for each in snapshot.teachings.all if each.person.user_id == user_id)]
    name = (known[0].name if known else None) or context.workspace.member_name(user_id)
    is_unlisted = user_id in people.opted_out_members | people.departed_members
    if not name or is_unlisted or snapshot.redact(name) != name:
        raise UserError(f"I cannot name {quote_user_text(typed)}.")
    return Addressee(name, user_id, next(iter(linked), None))


def _member_meant(context: Context, snapshot: Snapshot, typed: str) -> str | None:
    """Returns the Slack id that the text stands for, or None if it may be a contributor's name."""
    for each in reversed(snapshot.teachings.all):
        has_no_commits = each.person.id < 0
        if has_no_commits and typed.casefold() in (each.person.reference, each.person.name.casefold()):
            return each.person.user_id
    if typed.lower() == "me":
        return snapshot.principal.user_id
    if snapshot.people.names.exact(typed):
        return None
    if mention := MENTION.fullmatch(typed) or re.fullmatch(r"([UW][A-Z0-9_]{2,20})", typed):
        return mention[1]
    if "@" not in typed:
        return None
    with context.database.read() as connection:
        return next(
            (each.user_id for each in all_members(connection) if each.email == typed.casefold()), None
        )


def may_see(context: Context, user_id: str, repo: Repo | None) -> bool:
    with context.catalog.open(MemberElsewhere(user_id), Asker()) as theirs:
        return repo is None or repo.id in theirs.repos.by_id


def admins_who_may_see(context: Context, repo: Repo | None) -> list[str]:
    with context.database.read() as connection:
        admins = admins_to_tell(context, connection)
    return [admin for admin in admins if may_see(context, admin, repo)]


def is_an_admin(context: Context, caller: Caller) -> bool:
    try:
        return not caller.in_slack or context.workspace.admit(caller.user_id, Needs.ADMIN).is_admin
    except RefusedError:
        return False
