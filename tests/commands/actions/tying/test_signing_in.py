"""Members tie themselves by GitHub's device flow."""

import re
from itertools import pairwise

import pytest

from tests.support.command_line import run
from tests.support.forges.device_flow import CLIENT_ID
from tests.support.slack.people import Reply

CONNECT = "/contributor connect"


@pytest.fixture
def company(company, acme):
    acme.device_flow.clock = company.clock
    return company.another_copy(WHOWORKED_GITHUB_CLIENT_ID=CLIENT_ID)


def code_in(reply):
    return re.search(r"WDJB-\d+", reply.text)[0]


def wait(bot, seconds):
    for _ in range(seconds):
        bot.clock.sleep(1)
        bot.work()


def sees_secret(bot, user="U1"):
    return "skunkworks" in bot.members.command("/who-knows stealth", user).text


@pytest.mark.both_databases
def test_a_member_ties_themselves_from_the_button_and_no_token_is_kept(company, acme, each_edition):
    nothing = company.members.command("/who-knows stealth")
    offer = company.members.click(nothing, "Connect GitHub")
    assert (offer["response_type"], f"{acme.url}/login/device" in offer.text) == ("ephemeral", True)
    wait(company, 6)
    assert not sees_secret(company)
    acme.device_flow.enter(code_in(offer), acme.hedda)
    wait(company.another_copy(), 6)
    assert "You are hnyx on GitHub" in offer.later()[0].text
    assert sees_secret(company)
    assert company.members.command("/contributor me").text.startswith("Hedda Nyx")
    assert (acme.device_flow.scopes_asked, b"member-token" in company.stored_bytes()) == ([], False)


def test_the_home_tab_offers_it_once(company):
    assert [company.members.home(user).labels.count("Connect GitHub") for user in ("U1", "UADA")] == [1, 0]


def test_in_a_channel_the_code_goes_to_that_member_alone(company):
    company.members.mention("connect my GitHub account")
    shown = str([company.slack.ephemerals, company.slack.messages["U1"]])
    assert ("WDJB" in shown, "WDJB" in str(company.slack.messages["C1"])) == (True, False)


def test_it_slows_down_when_told_to(company, acme):
    acme.device_flow.enter(code_in(company.members.command(CONNECT)), "slow_down")
    wait(company, 33)
    assert [later - earlier for earlier, later in pairwise(acme.device_flow.polls)] == [11, 16]


@pytest.mark.parametrize(
    ("outcome", "seconds", "cause"),
    [
        ("access_denied", 5, "declined"),
        ("expired_token", 5, "expired"),
        ("authorization_pending", 900, "expired"),
    ],
)
def test_a_refusal_or_an_expiry_is_told_and_ends_the_polling(company, acme, outcome, seconds, cause):
    offer = company.members.command(CONNECT)
    acme.device_flow.enter(code_in(offer), outcome)
    company.clock.sleep(seconds)
    wait(company, 8)
    [ending] = offer.later()
    assert (cause in ending.text, ending.labels, len(acme.device_flow.polls) <= 1) == (
        True,
        ["Try again"],
        True,
    )


def test_a_strangers_account_ties_nobody(company, acme):
    offer = company.members.command(CONNECT)
    acme.device_flow.enter(code_in(offer), acme.user("hnyx-fan"))
    wait(company, 6)
    assert ("no connected organization" in offer.later()[0].text, sees_secret(company)) == (True, False)


def test_whoever_holds_the_account_is_told(company, acme):
    acme.device_flow.enter(code_in(company.members.command(CONNECT)), acme.ada)
    wait(company, 6)
    assert "signed in as aquill" in Reply(company.slack.messages["UADA"][0]).text


def test_what_is_not_set_up_is_named(company, acme):
    assert "Not allowed" in company.members.command(CONNECT, "UGUEST").text
    without = company.another_copy(WHOWORKED_GITHUB_CLIENT_ID="")
    assert "WHOWORKED_GITHUB_CLIENT_ID" in without.members.command(CONNECT).text
    assert "Connect GitHub" not in without.members.command("/who-knows stealth").labels
    acme.device_flow.is_enabled = False
    assert "switched off" in company.members.command(CONNECT).text


def test_connect_doctor_and_status_count_the_tied_and_say_what_to_do(company):
    started = company.members.command("/contributor-admin connect github acme", "UADMIN")
    company.work()
    for text in (
        started.later()[-1].text,
        run(company.environment, "connect", "github", "acme").stdout,
        run(company.environment, "doctor").stdout,
        company.members.command("/contributor-admin status", "UADMIN").text,
    ):
        assert ("Tied to an account: 2 of 5 members in Slack." in text, CONNECT in text) == (True, True)


@pytest.mark.parametrize("may_read", [True, False])
def test_an_enterprises_single_sign_on_ties_members_where_the_token_may_read_it(
    company, acme, as_github_com, may_read
):
    acme.acme.signs_on_by_enterprise, acme.olga.signs_on_as = True, "olga@acme.example"
    acme.scopes -= set() if may_read else {"read:enterprise"}
    company.slack.add_user("UOLGA", "olga@acme.example")
    assert company.ingest().ok
    assert (sees_secret(company, "UOLGA"), sees_secret(company, "UADA")) == (may_read, True)
