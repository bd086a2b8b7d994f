"""Reads the commands that connect a forge, and that say who may see what."""

import re

from commands.language.grammar import CONFIRM, Query, quote_user_text
from commands.language.table import ADMIN
from commands.requests import actions
from commands.requests.actions import ActionRequest
from domain.errors import UserError
from domain.forges import ForgeKind, Selection
from domain.people.names import MENTION

_CHANNEL = re.compile(r"<#([A-Z0-9_]+)(?:\|[^>]*)?>")
_CHANNEL_ID = re.compile(r"[CG][A-Z0-9_]+")
_LOGIN = re.compile(r"\w[\w.-]{0,99}", re.A)
_FORGES = {"github": ForgeKind.GITHUB, "gitea": ForgeKind.GITEA, "forgejo": ForgeKind.GITEA}


def member_in(text: str) -> str | None:
    mention = MENTION.fullmatch(text) or MENTION.fullmatch(f"<@{text}>")
    return mention[1] if mention else None


def forge_and_login(forge: str, login: str) -> tuple[ForgeKind, str]:
    login = login.removeprefix("@").rstrip("/*")
    if forge.lower() not in _FORGES or not _LOGIN.fullmatch(login):
        raise UserError(
            "Give `github` or `gitea`, and then the organization's name, such as `connect github acme`."
        )
    return _FORGES[forge.lower()], login


def patterns_in(values: list[str]) -> tuple[str, ...]:
    return tuple(pattern.strip() for value in values for pattern in value.split(",") if pattern.strip())


def connect(query: Query) -> ActionRequest:
    """Takes `include:api-*` as well as the command line's `--include api-*`."""
    forge, login = forge_and_login(*[*query.texts, "", ""][:2])
    given: dict[str, list[str]] = {}
    words = iter(query.texts[2:])
    for word in words:
        # Slack may turn two hyphens into a dash.
        key, value = [*re.split("[:=]", word.lstrip("-—"), maxsplit=1), ""][:2]
        is_pattern = key in ("include", "exclude")
        value = (value or next(words, "")) if is_pattern else value
        if key not in ("include", "exclude", "forks", "archived") or bool(value) != is_pattern:
            raise UserError(
                f"{quote_user_text(word)} is not `include:<pattern>`, `exclude:<pattern>`, "
                f"`forks` or `archived`."
            )
        given.setdefault(key, []).append(value)
    include, exclude = (patterns_in(given.get(key, [])) for key in ("include", "exclude"))
    return actions.Connect(forge, login, Selection(include, exclude, "forks" in given, "archived" in given))


def disconnect(query: Query) -> ActionRequest:
    return actions.Disconnect(*forge_and_login(*[*query.texts, "", ""][:2]), query.words[2:] == (CONFIRM,))


def account(query: Query) -> ActionRequest:
    if len(query.texts) != 2 or not (user_id := member_in(query.texts[0])):
        raise UserError(
            f"Give a member and their login or `off`, such as `{ADMIN.name} account @member aquill`."
        )
    login = query.words[1]
    return actions.TieAccount(user_id, None if login.text == "off" and not login.quoted else login.text)


def restrict(query: Query) -> ActionRequest:
    words = [*filter(None, [query.repo]), *patterns_in(query.texts)]
    if not words:
        return actions.ListRestrictions()
    repo, *named = words
    if named == ["off"]:
        return actions.Restrict(repo, None)
    members = [member_in(each) or each for each in named]
    if not named or not all(member_in(each) or "@" in each[1:] for each in members):
        raise UserError(
            f"Give the members by mention, id or address, such as `{ADMIN.name} restrict {repo} "
            f"U012AB3CD`, or `off`."
        )
    return actions.Restrict(repo, tuple(members))


def allow(query: Query) -> ActionRequest:
    is_off = query.texts[-1:] == ["off"]
    named = query.texts[:-1] if is_off else query.texts
    channels = [found[1] for each in named if (found := _CHANNEL.fullmatch(each))]
    repos = [each for each in named if not _CHANNEL.fullmatch(each)]
    if not channels and (bare := next(filter(_CHANNEL_ID.fullmatch, repos), None)):
        channels.append(repos.pop(repos.index(bare)))
    repos += filter(None, [query.repo])
    if len(channels) > 1 or any(each.startswith("#") for each in repos):
        raise UserError(
            "Pick the channel from Slack's list after typing `#`, or use this in the channel itself."
        )
    action = actions.DisallowChannel if is_off else actions.AllowChannel
    return action(next(iter(channels), None), tuple(repos))
