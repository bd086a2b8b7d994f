"""Who is shown which repository and team."""

import pytest

from answers.snapshot.access import Channel, Operator
from tests.support.forges.organization import HEDDA
from tests.support.repos import ADA, Repo
from tests.support.slack.people import Reply


def sees(bot, user):
    return [
        name
        for name in ("rocket", "handbook", "skunkworks")
        if "commit" in bot.members.command(f"/who-worked-on repo:acme/{name}", user).text
    ]


def said_and_whispered(bot, text, channel="C1"):
    return tuple(
        [text in Reply(each).text for each in sent]
        for sent in (bot.slack.messages[channel], bot.slack.ephemerals)
    )


def test_who_sees_which(company, acme):
    acme.named("skunkworks").readers += [acme.chiara, acme.olga]
    acme.olga.signs_on_as = "Olga@acme.example"
    for user, email in (("UCHIARA", "chiara@acme.example"), ("UOLGA", "olga@acme.example")):
        company.slack.add_user(user, email)
    company.slack.add_user("UGUEST", "ada@acme.example", is_restricted=True)
    bot = company.another_copy(WHOWORKED_ALLOW_GUESTS="true")
    bot.ingest()
    bot.clock.sleep(3 * 3600)
    # Neither an address in commits, nor a link to a contributor, nor being an admin opens anything.
    bot.ask("/contributor-admin link U1 Ada Quill")
    open_to_members = ["rocket", "handbook"]
    assert [sees(bot, user) for user in ("U1", "UCHIARA", "UADMIN", "UOWNER")] == [["rocket"]] * 4
    assert sees(bot, "UBRUNO") == open_to_members
    assert [sees(bot, user) for user in ("UADA", "UOLGA", "UGUEST")] == [
        [*open_to_members, "skunkworks"]
    ] * 2 + [["rocket"]]
    assert "not tied to an account" in bot.members.home("UCHIARA").text

    assert (
        "No connected organization has shown"
        in bot.members.command("/contributor-admin account <@U1> nobody", "UADMIN").text
    )
    bot.members.command("/contributor-admin account <@UCHIARA> CLind", "UADMIN")
    assert "skunkworks" in sees(bot, "UCHIARA")
    bot.members.command("/contributor-admin account <@UCHIARA> off", "UADMIN")
    assert sees(bot, "UCHIARA") == ["rocket"]

    lenient = bot.another_copy(WHOWORKED_PRIVATE_REPOS="everyone")
    assert (len(sees(lenient, "U1")), sees(lenient, "UGUEST")) == (3, ["rocket"])
    assert [
        "Chiara" in each.members.mention("who knows the countdown", "UADA").text for each in (bot, lenient)
    ] == [False, True]
    acme.is_private_mode = True
    bot.ingest()
    assert [sees(bot, user) for user in ("UGUEST", "U1", "UBRUNO")] == [[], [], open_to_members]


def test_teams_are_shown_as_the_forge_shows_them(company):
    def teams(user):
        return [
            name
            for name in ("propulsion", "night-shift")
            if "Ada Quill" in company.members.command(f"/contributor team {name}", user).text
        ]

    assert [teams(user) for user in ("U1", "UBRUNO", "UADA")] == [
        [],
        ["propulsion"],
        ["propulsion", "night-shift"],
    ]
    company.members.mention("who is on the night shift team?", "UADA")
    assert said_and_whispered(company, "Ada Quill") == ([False], [True])


def test_lost_access_is_lost_at_the_next_refresh_and_so_are_old_buttons(company, acme):
    old = company.members.command("/who-knows stealth show:reasons", "UADA")
    acme.named("skunkworks").readers.remove(acme.ada)
    acme.named("rocket").visibility = "PRIVATE"
    company.clock.sleep(15 * 60)
    company.work()
    assert sees(company, "UADA") == ["handbook"]
    assert "Nobody is called" in company.members.click(old, "Hedda Nyx", "UADA").text


def test_after_a_day_without_the_forges_word_every_repository_closes(company, acme):
    company.ask("/contributor-admin allow C1 skunkworks")
    acme.is_down = True
    for hours, is_open in ((23, True), (1, False), (1, False)):
        company.clock.sleep(hours * 3600)
        company.work()
        assert len(sees(company, "UADA")) == (3 if is_open else 0)
    with company.context.catalog.open(Operator(), Channel("C1")) as snapshot:
        assert snapshot.repos.all == []
    company.work()
    titles = [Reply(each).text.splitlines()[0] for each in company.slack.messages["UADMIN"]]
    assert sorted(titles) == [
        "Repositories of github acme are closed",
        "github acme cannot be refreshed",
    ]
    acme.is_down = False
    company.ingest()
    assert "skunkworks" in sees(company, "UADA")


def test_a_channel_gets_a_private_repository_only_once_an_admin_allows_it(company):
    members = company.members
    members.mention("who knows pump", "UADA")
    members.mention("who knows telemetry", "UADA")
    assert said_and_whispered(company, "stealth") == ([False, False], [True])
    shared = members.click(members.command("/who-knows pump", "UADA"), "Share in channel", "UADA")
    assert [(each["response_type"], "stealth" in each.text) for each in (shared, *shared.later())] == [
        ("in_channel", False),
        ("ephemeral", True),
    ]
    unshared = members.click(members.command("/who-worked-on skunkworks", "UADA"), "Share in channel", "UADA")
    assert (unshared["response_type"], "Nothing was shared" in unshared.text) == ("ephemeral", True)
    assert "allow acme/skunkworks" in members.command("/contributor-digest subscribe skunkworks", "UADA").text

    assert "No repository is called" in members.command("/contributor-admin allow skunkworks", "UADMIN").text
    company.ask("/contributor-admin account UADMIN hnyx")
    assert "may hold acme/skunkworks" in members.command("/contributor-admin allow skunkworks", "UADMIN").text
    assert ["Hedda" in members.mention("who knows stealth", user).text for user in ("UADA", "UBRUNO")] == [
        True,
        False,
    ]
    for channel in ("C1", "C2"):
        members.command("/contributor-digest subscribe", "UADA", channel)
    company.clock.set("2025-07-01T09:00")
    company.work()
    assert ("Raise the cloak" in str(company.slack.posts("C1")[-1]), company.slack.posts("C2")) == (True, [])


def test_where_another_organization_reads_only_what_is_public_is_open(company):
    company.ask("/contributor-admin allow CSHARED")
    assert "Chiara" in company.members.mention("who worked on acme/rocket", channel="CSHARED").text
    company.members.mention("who knows about the countdown", "UADA", channel="CSHARED")
    assert said_and_whispered(company, "Chiara", "CSHARED") == ([True, False], [True])


def test_restrict_limits_a_plain_source_and_outlasts_its_removal(bot, rocket, repo):
    repo.commit(HEDDA, message="Add the stealth pump")
    bot.ingest(rocket, repo)
    bot.work()
    assert "No repository is called" in bot.ask("/contributor-admin restrict acme/ap UADA").text
    assert "No member is known" in bot.ask("/contributor-admin restrict app who@acme.example").text
    bot.ask("/contributor-admin restrict app ada@acme.example,<@U1>")

    def readers():
        return [
            user
            for user in ("U1", "UADA", "UBRUNO", "UADMIN")
            if "Hedda" in bot.members.command("/who-knows stealth", user).text
        ]

    assert readers() == ["U1", "UADA"]
    bot.ask("/contributor-admin remove app confirm")
    bot.ingest(repo)
    assert (readers(), "acme/app: U1 and UADA" in bot.ask("/contributor-admin restrict").text) == (
        ["U1", "UADA"],
        True,
    )
    bot.ask("/contributor-admin restrict app off")
    assert len(readers()) == 4


@pytest.mark.parametrize("way", ["remove skunkworks confirm", "disconnect github acme confirm"])
def test_a_private_repository_that_leaves_its_forge_stays_closed_and_unnamed(company, acme, way):
    acme.secret.git("config", "remote.origin.url", f"{acme.url}/acme/skunkworks.git")
    company.ingest(acme.folder)
    company.ask(f"/contributor-admin {way}")
    company.ingest()
    assert "Ada Quill" in company.ask("/who-knows stealth").names
    assert "I found nobody" in company.members.command("/who-knows stealth").text
    status = company.members.command("/contributor-admin status", "UADMIN").text
    assert ("Status" in status, "skunk" in status) == (True, False)
    assert "private on a forge" in company.ask("/contributor-admin restrict").text
    company.ask("/contributor-admin connect github acme")
    assert "Hedda" in company.members.command("/who-knows stealth", "UADA").text


def test_a_repository_may_be_named_like_a_channel(bot, repo):
    repo.commit(ADA, message="Launch the kernel")
    bot.ingest(repo, repo="acme/CUDA")
    bot.ask("/contributor-admin restrict CUDA UBRUNO UADMIN")
    for command, is_shown in (("allow CUDA", True), ("allow CUDA off", False), ("allow <#C1> CUDA", True)):
        bot.members.command(f"/contributor-admin {command}", "UADMIN")
        assert ("Ada Quill" in bot.members.mention("who knows the kernel", "UBRUNO").text) == is_shown


def test_any_admin_can_answer_a_request_for_a_link_to_somebody_hidden(company):
    company.members.command("/contributor link Hedda Nyx", "UADA")
    waiting = company.members.command("/contributor-admin link", "UADMIN")
    assert "is Hedda Nyx" in company.members.click(waiting, "Confirm", "UADMIN").text


@pytest.mark.parametrize("way", ["rename", "away and back", "copy", "swap", "rename and amend"])
def test_a_restriction_follows_the_history(bot, way):
    folder = bot.folder / "code"
    vault, lobby = Repo(folder / "vault"), Repo(folder / "lobby")
    for _ in range(2):
        vault.commit(HEDDA, message="Add the stealth pump")
    lobby.commit(ADA, message="Add the doorbell")
    bot.ingest(folder)
    bot.ask("/contributor-admin restrict vault UBRUNO")
    if way == "rename and amend":
        vault.git("commit", "--amend", "-m", "Add the stealth valve")
    if way == "copy":
        vault.copy_to(folder / "safe")
    elif way == "swap":
        for old, new in (("vault", "safe"), ("lobby", "vault"), ("safe", "lobby")):
            (folder / old).rename(folder / new)
    else:
        away = vault.path.rename(bot.folder / "away")
        way == "away and back" and bot.ingest()
        away.rename(folder / "safe")
    bot.ingest()

    def readers():
        return [
            user
            for user in ("U1", "UBRUNO")
            if "Hedda" in bot.members.command("/who-knows stealth", user).text
        ]

    assert readers() == ["UBRUNO"]
    bot.ask(f"/contributor-admin restrict {'lobby' if way == 'swap' else 'safe'} off")
    bot.ingest()
    assert readers() == ["U1", "UBRUNO"]


def test_restricting_a_fork_leaves_what_it_was_forked_from_open(bot, rocket):
    fork = rocket.copy_to(bot.folder / "fork")
    fork.commit(HEDDA, message="Add the stealth pump")
    bot.ingest(rocket)
    bot.ingest(fork, repo="secret/fork")
    bot.ask("/contributor-admin restrict fork UBRUNO")
    bot.ingest(rocket.copy_to(bot.folder / "mirror"), repo="acme/mirror")
    assert "Ada Quill" in bot.members.command("/who-worked-on acme/mirror").text
    assert "I found nobody" in bot.members.command("/who-knows stealth").text


def told(bot, user):
    bot.work()
    return [Reply(each) for each in bot.slack.messages[user]]


def test_tying_oneself_takes_a_second_admin(company):
    for _ in range(2):
        assert (
            "Not tied yet"
            in company.members.command("/contributor-admin account <@UADMIN> aquill", "UADMIN").text
        )
    request = told(company, "UOWNER")[0]
    assert "Not tied yet" in company.members.click(request, "Confirm", "UADMIN").text
    assert (sees(company, "UADMIN"), told(company, "UADA")) == (["rocket"], [])
    company.members.click(request, "Confirm", "UOWNER")
    assert "skunkworks" in sees(company, "UADMIN")
    assert ["to aquill on" in each.text for each in told(company, "UADA")] == [True]


def test_an_admin_whom_the_forge_confirms_needs_nobody_and_every_tie_is_told(company):
    bot = company.another_copy(WHOWORKED_ADMINS="UADMIN,UADA")
    assert "sees what aquill" in bot.members.command("/contributor-admin account <@UADA> aquill", "UADA").text
    bot.ask("/contributor-admin account U1 hnyx")
    bot.members.command("/contributor-admin account <@UBRUNO> hnyx", "UADMIN")
    assert [len(told(bot, user)) for user in ("UADMIN", "UADA", "U1", "UBRUNO")] == [2, 2, 1, 0]


def test_an_admin_who_does_not_see_everything_still_sees_what_admins_did(company):
    for action in ("account U1 hnyx", "allow C1 skunkworks", "allow C2 rocket", "reingest SKUNKWORKS"):
        company.ask(f"/contributor-admin {action}")
    status = company.members.command("/contributor-admin status", "UADMIN").text
    shown = ("account U1 to", "allow C2 acme/rocket", "allow (a source that is not shown here)")
    assert ([each in status for each in shown], "skunk" in status.lower()) == ([True] * 3, False)
