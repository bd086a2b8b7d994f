"""Who may ask, who may administer, and where the bot may post. A check that fails says no."""

from contextlib import suppress
from typing import Any

from answers.snapshot.access import SlackMember
from commands.context import ONLY_IN_SLACK, Policy, RefusedError, UncheckedError
from commands.language.table import Needs
from commands.replies.channels import SHARED_WITH_OUTSIDERS, ChannelError
from domain.errors import UserError
from domain.months import Clock
from handlers.slack.client import Slack, SlackError
from handlers.slack.members import name_of, save_users
from handlers.slack.services import Services
from storage import permissions
from storage.database import Database
from storage.people import members
from storage.people.members import Member, Standing

ONLY_MEMBERS = "Sorry, I answer only full members of this workspace."
_TRUSTED_FOR = 2 * 3600


class SlackWorkspace:
    def __init__(self, slack: Slack | None, database: Database, clock: Clock, policy: Policy) -> None:
        """A terminal command may have no Slack."""
        self._connected, self._database, self._clock, self._policy = slack, database, clock, policy

    def admit(self, user_id: str, needs: Needs) -> SlackMember:
        if user_id not in self._policy.admins:
            (self._require_admin if needs is Needs.ADMIN else self._require_member)(user_id)
        return SlackMember(user_id, is_admin=needs is Needs.ADMIN)

    def check_channel(self, channel_id: str) -> None:
        self._permitted_channel(channel_id)

    def check_joined_channel(self, channel_id: str) -> None:
        if self._permitted_channel(channel_id).get("is_member") is False:
            raise ChannelError("not_in_channel")

    def _permitted_channel(self, channel_id: str) -> dict[str, Any]:
        """Raises `ChannelError` if the bot must not post there, and `SlackError` if Slack would not say."""
        try:
            info = self._slack.call_patiently("conversations.info", channel=channel_id)
        except SlackError as error:
            # The app has no scope to look at other people's direct messages.
            if error.code in ("channel_not_found", "missing_scope"):
                raise ChannelError(error.code) from None
            raise
        channel: dict[str, Any] = info["channel"]
        if channel.get("is_archived"):
            raise ChannelError("is_archived")
        if channel.get("is_ext_shared") or channel.get("is_pending_ext_shared"):
            with self._database.read() as connection:
                if not permissions.allows_outsiders(connection, channel_id):
                    raise ChannelError(SHARED_WITH_OUTSIDERS)
        return channel

    def member_name(self, user_id: str) -> str | None:
        user: dict[str, Any] = {}
        with suppress(UserError):
            user = self._slack.call("users.info", user=user_id)["user"]
        return name_of(user)

    @property
    def _slack(self) -> Slack:
        if self._connected is None:
            raise UserError(ONLY_IN_SLACK)
        return self._connected

    def _require_member(self, user_id: str) -> None:
        with self._database.read() as connection:
            known = members.find_member(connection, user_id)
        if (
            known
            and self._clock() - known.checked_at < _TRUSTED_FOR
            and known.may_ask(self._policy.allow_guests)
        ):
            return
        member = self._look_up(user_id, "your account with Slack just now")
        if not member.may_ask(self._policy.allow_guests):
            raise RefusedError(ONLY_MEMBERS)

    def _require_admin(self, user_id: str) -> None:
        """Asks Slack each time, so that somebody who has just lost the role has lost it here too."""
        member = self._look_up(user_id, "with Slack that you are an admin")
        if member.standing != Standing.ADMIN or member.deactivated:
            raise RefusedError(
                "Sorry, only admins can do that. A workspace admin or owner can do it for you."
            )

    def _look_up(self, user_id: str, what: str) -> Member:
        try:
            user = self._slack.call("users.info", user=user_id)["user"]
        except SlackError as error:
            refusal = UncheckedError if error.may_pass else RefusedError
            raise refusal(f"Sorry, I could not check {what}. Please try again shortly.") from None
        return save_users(self._slack, self._database, self._clock(), [{**user, "id": user_id}])[0]


def require_insider(
    services: Services, user_id: str, team_id: str | None, needs: Needs = Needs.MEMBER
) -> None:
    """Refuses another organization's user, by the `team_id` of their message, and then checks standing."""
    workspace = services.slack.workspace
    if team_id and team_id != workspace.team_id and not workspace.enterprise_id:
        raise RefusedError(ONLY_MEMBERS)
    services.context.workspace.admit(user_id, needs)
