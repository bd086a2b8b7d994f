"""Finds where names from code are defined."""

from collections.abc import Sequence

from answers.snapshot.reads import Scope
from answers.snapshot.snapshot import Snapshot
from answers.tracing.leads import Lead, distinct
from domain.classifying.file_roles import role_of
from domain.clues.code_names import in_other_styles, one_slip_away
from domain.terms import topic_words
from storage.search.documents import Field


def leads_of_names(
    snapshot: Snapshot, names: Sequence[str], scope: Scope, qualifiers: str = ""
) -> list[Lead]:
    """Source before tests, and a body before a stub. `qualifiers` may hold a file's or a class's name."""
    leads = []
    for name in names:
        ranked = sorted(
            snapshot.reads.definitions_of(name, scope),
            key=lambda each: (
                _stem(each[0].path) not in qualifiers.casefold().replace("_", ""),
                role_of(each[0].path),
                each[1].first - each[1].last,
                each[0].path,
            ),
        )
        leads += [
            Lead(snapshot.repos.by_history[file.history_id], file.path, (first, last), name)
            for file, (_, first, last) in ranked
        ]
    return distinct(leads)


def name_meant(snapshot: Snapshot, typed: str, scope: Scope, is_called: bool) -> str | None:
    """The one defined name that an undefined one can stand for."""
    # Without brackets, `WebSocket` is a topic, even where there is a `web_socket`.
    defined = snapshot.reads.defined_among(in_other_styles(typed) if is_called else (), scope)
    defined = defined or snapshot.reads.defined_among(one_slip_away(typed), scope)
    # A name that the project uses is a library's or a removed one. The index cannot tell that of a plural.
    if defined and _is_used(snapshot, terms := _terms_of(typed), scope):
        defined = {name for name in defined if _terms_of(name) == terms}
    nameable = [name for name in defined if snapshot.people.redactor.redact(name) == name]
    return nameable[0] if len(nameable) == 1 else None


def _terms_of(name: str) -> list[str]:
    return [word.term for word in topic_words(name)]


def _is_used(snapshot: Snapshot, terms: list[str], scope: Scope) -> bool:
    return bool(
        snapshot.reads.files_by_term(Field.WORD, terms, scope, 1)
        or snapshot.reads.commonest_term(terms, scope)
    )


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0].casefold().replace("_", "") + "."
