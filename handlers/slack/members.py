"""Keeps the store's copy of the workspace's members up to date."""

from typing import Any

from domain.months import FOREVER, Clock
from domain.people.absence import says_away
from handlers.slack.client import Installation, Slack, SlackError
from storage.database import Database
from storage.people import identities, members
from storage.people.members import Member, Standing
from storage.teaching import absences, assignments


def sync_members(slack: Slack, database: Database, clock: Clock) -> int:
    """Stores all of the workspace's members, and returns how many there are."""
    started, listed = clock(), set[str]()
    for users in slack.pages("users.list", "members"):
        listed.update(member.user_id for member in save_users(slack, database, clock(), users))
    if listed:
        with database.read() as connection:
            unseen = members.unseen_since(connection, started)
        # The dates alone do not do, since a slower replica may have written an older one meanwhile.
        for user_id in sorted(unseen - listed):
            _check_unlisted(slack, database, clock(), user_id)
    return len(listed)


def _check_unlisted(slack: Slack, database: Database, now: int, user_id: str) -> None:
    """The list has only this workspace. On Enterprise Grid, somebody who is not in it may be in a sister."""
    try:
        if slack.workspace.enterprise_id:
            save_users(slack, database, now, [slack.call_patiently("users.info", user=user_id)["user"]])
            return
    except SlackError as error:
        if error.code != "user_not_found":
            return
    with database.write() as connection:
        members.deactivate(connection, user_id)


def save_users(slack: Slack, database: Database, now: int, users: list[dict[str, Any]]) -> list[Member]:
    fresh = [_member(slack.workspace, user, now) for user in users]
    with database.write() as connection:
        forgotten = identities.forgotten_people(connection)
        salt = identities.salt(connection)
        fresh = [
            each._replace(email=each.address_mark(salt)) if forgotten.person([("", each.email)]) else each
            for each in fresh
        ]
        members.save_members(connection, fresh)
        hidden = {each.user_id for each in fresh if each.email and "@" not in each.email}
        absences.save_statuses(
            connection,
            {user["id"]: None if user["id"] in hidden else _away_until(user, now) for user in users},
        )
        absences.remove_absences(connection, (), ended_by=now)
        assignments.rename_members(connection, {user["id"]: name_of(user) or "" for user in users})
    return fresh


def _member(workspace: Installation, user: dict[str, Any], now: int) -> Member:
    standing = _standing(workspace, user)
    email = "" if standing is Standing.OUTSIDER else (user.get("profile") or {}).get("email") or ""
    return Member(
        user["id"],
        email.strip().casefold(),
        bool(user.get("deleted")),
        standing.value,
        now,
        user.get("tz_offset"),
    )


def name_of(user: dict[str, Any]) -> str | None:
    name: str | None = (
        (user.get("profile") or {}).get("real_name") or user.get("real_name") or user.get("name")
    )
    return name


def _away_until(user: dict[str, Any], now: int) -> int | None:
    """Returns when their status stops saying that they are away. The status's text is never stored."""
    profile = user.get("profile") or {}
    until = int(profile.get("status_expiration") or FOREVER)
    is_away = until > now and says_away(profile.get("status_text") or "", profile.get("status_emoji") or "")
    return min(until, FOREVER) if is_away else None


def _standing(workspace: Installation, user: dict[str, Any]) -> Standing:
    on_grid = user.get("enterprise_user") or {}
    enterprise = on_grid.get("enterprise_id") or user.get("enterprise_id")
    is_in_organization = bool(enterprise) and enterprise == workspace.enterprise_id
    # On Grid, `team_id` is only one of their workspaces, or the organization itself.
    teams = [user.get("team_id") or workspace.team_id, *(on_grid.get("teams") or ())]
    is_here = workspace.team_id in teams
    if user.get("is_bot") or user.get("is_stranger") or not (is_here or is_in_organization):
        return Standing.OUTSIDER
    if user.get("is_restricted") or user.get("is_ultra_restricted"):
        return Standing.GUEST
    # The admin of a sister workspace is not an admin of this one, but the organization's is.
    is_admin = (is_here and _has_admin_role(user)) or (is_in_organization and _has_admin_role(on_grid))
    return Standing.ADMIN if is_admin else Standing.MEMBER


def _has_admin_role(roles: dict[str, Any]) -> bool:
    return any(roles.get(role) for role in ("is_admin", "is_owner", "is_primary_owner"))
