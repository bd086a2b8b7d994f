"""`whoworked token`."""

import re
import secrets
import sys

from bot.cli.terminal import operator
from bot.settings import load_settings
from bot.wiring import build_context
from commands.actions.audit import record
from commands.actions.permissions import member_ids
from commands.language.grammar import quote_user_text
from domain.errors import UserError
from domain.phrases import minute_name
from storage import tokens
from storage.tokens import Token


def add(name: str, member: str | None) -> None:
    if not re.fullmatch(r"\w[\w.@-]{0,63}", name):
        raise UserError("A token's name is up to 64 letters, digits, dots and hyphens, such as ci-reviewers.")
    context, secret = build_context(load_settings()), f"wwt_{secrets.token_urlsafe(32)}"
    with context.database.write() as connection:
        if any(each.name == name for each in tokens.all_tokens(connection)):
            raise UserError(f"There is a token called {name} already. Revoke it, or choose another name.")
        user_id = None if member is None else member_ids(connection, [member])[0]
        tokens.add_token(connection, Token(name, tokens.digest_of(secret), user_id, context.clock()))
    record(context, operator(0), f"token add {name}")
    print(secret)
    print("Keep it somewhere safe. It is not shown again.", file=sys.stderr)


def print_all() -> None:
    with build_context(load_settings()).database.read() as connection:
        for each in tokens.all_tokens(connection):
            print(each.name, each.user_id or "any member", minute_name(each.created_at), sep="\t")


def revoke(name: str) -> None:
    context = build_context(load_settings())
    with context.database.write() as connection:
        if not (name.isprintable() and tokens.remove_token(connection, name)):
            raise UserError(f"No token is called {quote_user_text(name)}. `whoworked token list` lists them.")
    record(context, operator(0), f"token revoke {name}")
    print(f"{name} is revoked.")
