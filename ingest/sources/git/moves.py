"""Lets subscriptions follow a repository that has moved."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from domain.repositories import Address, covers, repo_key
from storage import subscriptions
from storage.git import histories
from storage.git.histories import History


def follow_moves(connection: Connection, before: Sequence[History], after: Sequence[History]) -> None:
    """Follows repositories that have moved, given the live histories before and after a change."""
    remaining = {history.address for history in after}
    moves = {
        old.address: new.address
        for old in before
        if old.address not in remaining and (new := _successor(connection, old, after))
    }
    for subscription in subscriptions.all_subscriptions(connection) if moves else ():
        scopes, excluded = _followed(subscription.scopes, moves), _followed(subscription.excluded, moves)
        # When an owner has none left, its wildcard goes on to those that it had.
        for scope in subscription.scopes:
            if not any(covers(scope, address.full_name) for address in remaining):
                moved = (new.full_name for old, new in moves.items() if covers(scope, old.full_name))
                scopes += [name for name in moved if name not in scopes and name not in excluded]
        subscriptions.save_subscription(connection, replace(subscription, scopes=scopes, excluded=excluded))


def _successor(connection: Connection, old: History, after: Sequence[History]) -> History | None:
    """Returns the history from the same location, or else a namesake that has the old one's latest commit."""
    if same_place := next((each for each in after if each.location == old.location), None):
        return same_place
    name = repo_key(old.full_path.rpartition("/")[2])
    namesakes = (each for each in after if repo_key(each.full_path.rpartition("/")[2]) == name)
    return next((each for each in namesakes if histories.continues(connection, each, old)), None)


def _followed(scopes: list[str], moves: dict[Address, Address]) -> list[str]:
    new_names = {repo_key(name): new.full_name for old, new in moves.items() for name in old.names}
    return list(dict.fromkeys(new_names.get(repo_key(scope), scope) for scope in scopes))
