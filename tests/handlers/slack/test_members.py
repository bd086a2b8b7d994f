"""Enterprise Grid, where one organization has several workspaces."""

from itertools import count

import pytest

from handlers.slack.members import sync_members
from tests.support.pages import page
from tests.support.slack.server import TEAM


@pytest.fixture
def grid(slack):
    slack.enterprise_id = "E1"

    def add(user_id, email=None, teams=("T2",), in_organization=(), **flags):
        membership = {"enterprise_id": "E1", "teams": list(teams), **dict.fromkeys(in_organization, True)}
        slack.add_user(user_id, email, team_id=teams[0], enterprise_user=membership, **flags)

    return add


def test_a_member_of_a_sister_workspace_stays_in_advice_until_they_leave(grid, bot, rocket):
    grid("UCHIARA", "chiara@acme.example")
    bot.ingest(rocket)
    assert "Chiara Lindqvist" in bot.members.command("/contributor me", "UCHIARA").text
    for has_left in (False, True):
        bot.slack.users["UCHIARA"]["deleted"] = has_left
        bot.clock.sleep(3600)
        bot.work()
        assert bot.ask("/who-knows pump").names == ["Ada Quill", *["Chiara Lindqvist"] * (not has_left)]


@pytest.mark.parametrize(
    ("standing", "is_admin"),
    [
        ({"teams": ("T2", TEAM), "is_owner": True}, True),
        ({"in_organization": ["is_owner"]}, True),
        ({"is_admin": True}, False),
        ({"teams": ("T2", TEAM)}, False),
    ],
)
def test_who_is_an_admin(grid, bot, standing, is_admin):
    grid("UGRID", **standing)
    assert ("0 sources" if is_admin else "only admins") in bot.members.command(
        "/contributor-admin status", "UGRID"
    ).text


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_download_follows_a_redirect_only_within_slack(bot, host):
    file = bot.slack.add_file("ada.txt", page().encode())
    bot.slack.redirects["/files/moved"] = file["url_private"].replace("127.0.0.1", host)
    bot.members.dm(
        "", "UADMIN", files=[{**file, "url_private": f"{bot.slack.url}/files/moved"}], subtype="file_share"
    )
    bot.work()
    downloads = [token for method, token in bot.slack.calls if method == "download"]
    assert (len(bot.export()), len(downloads)) == ((1, 2) if host == "127.0.0.1" else (0, 1))


def test_a_listed_member_stays_though_their_row_is_dated_before_the_listing(bot, rocket):
    """A stalled replica may write such a date, and so may a clock that is set back."""
    bot.slack.add_user("UADA", "ada@acme.example")
    bot.ingest(rocket)
    bot.work()
    bot.members.command("/contributor-admin assign telescopes to Ada Quill", "UADMIN")
    sync_members(bot.services.slack, bot.database, count(bot.clock(), -1).__next__)
    bot.work()
    assert bot.ask("/who-knows telescopes").names == ["Ada Quill"]
