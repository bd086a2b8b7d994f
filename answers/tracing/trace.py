"""Decides which of a message's clues says most, and follows it."""

from typing import NamedTuple

from answers.resolving.repos import match_repo
from answers.results.advice import Clue
from answers.results.assumptions import Assumption, Corrected, UnknownChange
from answers.results.unresolved import NotFound, Sought, UnresolvedError
from answers.snapshot.reads import Scope
from answers.snapshot.snapshot import Snapshot
from answers.tracing.definitions import leads_of_names, name_meant
from answers.tracing.frames import leads_of_frames, leads_of_paths
from answers.tracing.leads import Lead
from answers.tracing.messages import leads_of_message
from answers.tracing.references import Referred, commits_referred_to, pull_referred_to
from domain.clues.chat import topic_of
from domain.clues.code_names import code_names_in, without_code_names
from domain.clues.frames import frames_in, paths_in, without_paths
from domain.clues.references import references_in, without_references
from domain.git.remotes import pasted_location
from domain.source.messages import looks_like_output
from domain.terms import topic_words

_MOST_CLUES = 8
# With more words than this beside it, a clue is a detail of the question and not its subject.
_FEW_WORDS = 3


class Trace(NamedTuple):
    clue: Clue
    leads: list[Lead]


def trace(
    snapshot: Snapshot,
    message: str,
    scope: Scope,
    assumptions: list[Assumption],
    may_be_a_name: bool = False,
    with_messages: bool = True,
) -> Trace | Referred | None:
    """None for a message of words alone. With `may_be_a_name`, one plain word can be a function."""
    if frames := frames_in(message):
        if pasted := pasted_location(frames[0].url):
            scope = match_repo(snapshot, frames[0].url).found if pasted.paths else scope
        if leads := leads_of_frames(snapshot, frames, scope):
            is_alone = (
                len(frames) == 1
                and _other_words(without_paths(message)) <= 1
                and not looks_like_output(without_paths(message))
            )
            return Trace(Clue.LINES if is_alone and leads[0].lines else Clue.FRAMES, leads)
    elif referred := _referred(snapshot, message, scope, assumptions):
        return referred

    # A search for the name of somebody who opted out would show where it stands.
    message = snapshot.people.redactor.redact_lines(message)
    if with_messages and (leads := leads_of_message(snapshot, message, scope)):
        return Trace(Clue.MESSAGE, leads)
    if _other_words(without_paths(message)) <= _FEW_WORDS and (
        leads := leads_of_paths(snapshot, paths_in(message)[:_MOST_CLUES], scope)
    ):
        return Trace(Clue.PATH, leads)
    names = code_names_in(topic := topic_of(message)) or (
        [topic] if may_be_a_name and topic.isidentifier() else []
    )
    if _other_words(without_code_names(message)) > _FEW_WORDS:
        return None
    if leads := leads_of_names(snapshot, names[:_MOST_CLUES], scope, message.replace("::", ".")):
        return Trace(Clue.DEFINITION, leads)
    return _mistyped_name(snapshot, message, scope, assumptions)


def _mistyped_name(
    snapshot: Snapshot, message: str, scope: Scope, assumptions: list[Assumption]
) -> Trace | None:
    """Only for a name that is the whole question. Beside other words, those are the safer clue."""
    names = code_names_in(topic_of(message))
    if len(names) != 1 or _other_words(without_code_names(message)):
        return None
    meant = name_meant(snapshot, names[0], scope, is_called=f"{names[0]}(" in message)
    if not meant or not (leads := leads_of_names(snapshot, [meant], scope)):
        return None
    assumptions.append(Corrected(typed=names[0], meant=meant))
    return Trace(Clue.DEFINITION, leads)


def _referred(
    snapshot: Snapshot, message: str, scope: Scope, assumptions: list[Assumption]
) -> Referred | None:
    references = references_in(message)[:_MOST_CLUES]
    if not references or _other_words(without_references(message)) > _FEW_WORDS:
        references = [each for each in references if each.is_link]
    for reference in references:
        if referred := commits_referred_to(snapshot, reference, scope):
            return referred
        if pull := pull_referred_to(snapshot, reference, scope, may_fetch=False):
            return Referred(reference, [], [], pull)
    if unknown := next((each for each in references if each.is_certain), None):
        if not _other_words(without_references(message)):
            raise UnresolvedError(NotFound(sought=Sought.CHANGE, typed=unknown.written))
        assumptions.append(UnknownChange(typed=unknown.label))
    return None


def _other_words(rest: str) -> int:
    return len(topic_words(topic_of(rest)))
