"""API tokens. Only a hash of each is kept; a token is random enough to need no salt."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from storage.tables import tokens


class Token(NamedTuple):
    name: str
    digest: str
    user_id: str | None  # the member whose access it has
    created_at: int


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def all_tokens(connection: Connection) -> list[Token]:
    return sorted(map(Token._make, connection.execute(select(tokens))))


def find_token(connection: Connection, secret: str) -> Token | None:
    row = connection.execute(select(tokens).where(tokens.c.digest == digest_of(secret))).first()
    return Token._make(row) if row else None


def add_token(connection: Connection, token: Token) -> None:
    connection.execute(insert(tokens), token._asdict())


def remove_token(connection: Connection, name: str) -> bool:
    return bool(connection.execute(delete(tokens).where(tokens.c.name == name)).rowcount)


def rename_tokens(connection: Connection, change: Callable[[str], str]) -> None:
    """A changed name gets the start of the token's hash, so that it stays unique."""
    for token in all_tokens(connection):
        if (name := change(token.name)) != token.name:
            renaming = update(tokens).where(tokens.c.name == token.name)
            connection.execute(renaming.values(name=f"{name}-{token.digest[:6]}"))
