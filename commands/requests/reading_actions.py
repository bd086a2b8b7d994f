"""Turns a parsed command into the action that it asks for."""

from collections.abc import Callable

from commands.language.grammar import CONFIRM, Query, Word
from commands.language.table import ADMIN, CONTRIBUTOR, DIGEST
from commands.requests import actions, reading_access
from commands.requests.actions import ActionRequest
from commands.requests.reading_schedules import subscribe_request
from commands.requests.reading_teaching import TEACHING_READERS
from domain.errors import UserError
from domain.people.model import Kind

_BETWEEN_NAMES = {Word(text) for text in ("and", "into", "with", "from", "=", "+", ",")}
_KIND_WORDS = {
    "off": Kind.PERSON,
    "no": Kind.PERSON,
    "person": Kind.PERSON,
    "ai": Kind.AI,
    "on": Kind.BOT,
    "bot": Kind.BOT,
}


def action_request(query: Query) -> ActionRequest:
    return READERS[query.command.name, query.verb](query)


def _required(text: str, what_to_say: str, example: str) -> str:
    if not text:
        raise UserError(f"{what_to_say}, such as `{example}`.")
    return text


def _request_link(query: Query) -> ActionRequest:
    example = f"{CONTRIBUTOR.name} link Ada Quill"
    return actions.RequestLink(_required(query.text, "Give your name as it stands in commits", example))


def _for_oneself(query: Query, request: ActionRequest) -> ActionRequest:
    if query.text.lower() not in ("", "me"):
        raise UserError(f"`{query.verb}` takes no name: everybody decides for themselves.")
    return request


def _sign_in(query: Query) -> ActionRequest:
    if query.text.lower() not in ("", "me", "github"):
        raise UserError("`connect` takes no name: you sign in on GitHub, and that shows who you are.")
    return actions.SignInToGitHub()


def _add(query: Query) -> ActionRequest:
    words, repo = query.texts, query.repo
    # Slack may turn two hyphens into a dash.
    if len(words) > 2 and words[-2] in ("--repo", "—repo"):
        words, repo = words[:-2], words[-1]
    example = f"{ADMIN.name} add https://git.example.com/acme/rocket.git"
    return actions.AddSource(_required(" ".join(words), "Say what to add", example), repo)


def _text_and_confirmation(query: Query) -> tuple[str, bool]:
    if len(query.words) > 1 and query.words[-1] == CONFIRM:
        return " ".join(query.texts[:-1]), True
    return query.text, False


def _remove(query: Query) -> ActionRequest:
    if not query.words:
        raise UserError(f"Say which source to remove. `{ADMIN.name} sources` lists them.")
    return actions.RemoveSource(*_text_and_confirmation(query))


def _forget(query: Query) -> ActionRequest:
    _required(query.text, "Say whom to forget", f"{ADMIN.name} forget Ada Quill")
    return actions.Forget(*_text_and_confirmation(query))


def _names(query: Query) -> tuple[str, ...]:
    """Returns two names where `and`, quotes or an address parts them, and otherwise the whole text."""
    words, texts = query.words, query.texts
    for at in range(1, len(words) - 1):
        if words[at] in _BETWEEN_NAMES:
            return " ".join(texts[:at]), " ".join(texts[at + 1 :])
    if len(words) == 2 and any(word.quoted or ":" in word.text or "@" in word.text for word in words):
        return tuple(texts)
    return (query.text,)


def _merge(query: Query) -> ActionRequest:
    if not query.words:
        return actions.ListLikelyPairs()
    return actions.MergePeople(tuple(query.texts) if len(query.words) == 2 else _names(query))


def _split(query: Query) -> ActionRequest:
    _required(query.text, "Say whom to split", f"{ADMIN.name} split Ada Quill")
    return actions.SplitPerson(_names(query))


def _bot(query: Query) -> ActionRequest:
    _required(query.text, "Say whom to mark", f"{ADMIN.name} bot release-runner")
    *name, last = query.words
    if name and not last.quoted and last.text.lower() in _KIND_WORDS:
        return actions.MarkKind(" ".join(query.texts[:-1]), _KIND_WORDS[last.text.lower()])
    return actions.MarkKind(query.text, Kind.BOT)


def _undo(query: Query) -> ActionRequest:
    given = query.text.lstrip("#")
    if given and not (given.isdecimal() and len(given) < 18):
        raise UserError(f"`undo` takes a correction's number. `{ADMIN.name} corrections` lists them.")
    return actions.Undo(int(given) if given else None)


def _member_and_name(query: Query) -> tuple[str, str | None]:
    if (user_id := reading_access.member_in("".join(query.texts[:1]))) is None:
        raise UserError(f"Start with the member, such as `{ADMIN.name} {query.verb} @member Ada Quill`.")
    return user_id, " ".join(query.texts[1:]) or None


def _link(query: Query) -> ActionRequest:
    if not query.words:
        return actions.ListLinkRequests()
    user_id, name = _member_and_name(query)
    if name is None:
        raise UserError(f"Name the contributor too: `{ADMIN.name} link @member Ada Quill`.")
    return actions.LinkMember(user_id, name)


READERS: dict[tuple[str, str], Callable[[Query], ActionRequest]] = {
    **TEACHING_READERS,
    (CONTRIBUTOR.name, "link"): _request_link,
    (CONTRIBUTOR.name, "opt-out"): lambda query: _for_oneself(query, actions.OptOut()),
    (CONTRIBUTOR.name, "opt-in"): lambda query: _for_oneself(query, actions.OptIn()),
    (CONTRIBUTOR.name, "connect"): _sign_in,
    (DIGEST.name, "subscribe"): subscribe_request,
    (DIGEST.name, "unsubscribe"): lambda query: actions.Unsubscribe(
        tuple(query.texts), query.options.get("team")
    ),
    (DIGEST.name, "list"): lambda _: actions.ShowSubscription(),
    (ADMIN.name, "reingest"): lambda query: actions.Reingest(query.repo or query.text or None),
    (ADMIN.name, "add"): _add,
    (ADMIN.name, "remove"): _remove,
    (ADMIN.name, "sources"): lambda _: actions.ListSources(),
    (ADMIN.name, "status"): lambda _: actions.ShowStatus(),
    (ADMIN.name, "merge"): _merge,
    (ADMIN.name, "split"): _split,
    (ADMIN.name, "bot"): _bot,
    (ADMIN.name, "corrections"): lambda _: actions.ListCorrections(),
    (ADMIN.name, "undo"): _undo,
    (ADMIN.name, "forget"): _forget,
    (ADMIN.name, "link"): _link,
    (ADMIN.name, "unlink"): lambda query: actions.UnlinkMember(*_member_and_name(query)),
    (ADMIN.name, "connect"): reading_access.connect,
    (ADMIN.name, "disconnect"): reading_access.disconnect,
    (ADMIN.name, "account"): reading_access.account,
    (ADMIN.name, "restrict"): reading_access.restrict,
    (ADMIN.name, "allow"): reading_access.allow,
}
