import json

import pytest

from ingest.run.forgetting import mark_forgotten
from storage.people.erasure import all_subjects
from storage.people.identities import identity_rows
from tests.support.command_line import run
from tests.support.pages import page
from tests.support.repos import ADA, BRUNO, Repo

QUESTIONS = [
    "/who-worked-on rocket",
    "/who-worked-on rocket engine",
    "/who-knows pump",
    "/who-knows engine/pump.c",
    "/who-should-review rocket engine/pump.c",
    "/bus-factor rocket",
    "/contributor-digest May 2025",
    "/contributor Chiara",
    "/contributor Bruno",
    "/contributor Ada",
    "/contributor id:1",
    "/contributor id:2",
    "/contributor <@UADA>",
]


@pytest.fixture
def members(bot, rocket):
    rocket.commit(
        BRUNO,
        "2025-05-21",
        f"Thank Ada Quill for the pump\n\nAs Ada Quill said.\n\nCo-authored-by: {ADA}",
        {"CODEOWNERS": "* ada@acme.example\n"},
    )
    bot.write("pages/ada.txt", page(summary="Designed the zeppelin."))
    bot.write(
        "pages/bruno.txt", page("Bruno Okafor", members=["Quill, Ada"], summary="Paired with Ada Quill.")
    )
    bot.ingest(rocket, bot.folder / "pages")
    bot.work()
    return bot.members


def everything_shown(bot):
    replies = [*(bot.members.command(question) for question in QUESTIONS), bot.members.home("UADMIN")]
    # An absence proves nothing unless the answers came.
    assert [reply.text for reply in replies if "went wrong" in reply.text] == []
    assert ["Lindqvist" in reply.text for reply in replies[:5]] == [True] * 5
    return json.dumps([replies, bot.export()])


def add_a_repository_with_ada(bot):
    repo = Repo(bot.folder / "lander", origin="https://github.example.com/acme/lander")
    repo.commit("A. Quill <ada@acme.example>", message="Add the zeppelin mast")
    repo.commit("Ada Quill <ada@home.example>", message="Add the zeppelin rope")
    bot.ingest(repo)
    bot.ingest()


@pytest.mark.both_databases
def test_an_opt_out_holds_everywhere_keeps_totals_true_and_can_be_undone(bot, members):
    assert "Quill" in everything_shown(bot)
    members.command("/contributor opt-out", "UADA")
    add_a_repository_with_ada(bot)
    assert "Quill" not in everything_shown(bot)
    answer = bot.ask("/who-worked-on rocket")
    assert (answer.total_people, answer.total_commits) == (4, 8)
    assert "3 commits by 1 unnamed person" in answer.text
    members.command("/contributor opt-in", "UADA")
    assert bot.profile("Ada Quill")["commits"] == 5


def test_an_opt_out_outlasts_the_members_account(bot, members):
    members.command("/contributor opt-out", "UADA")
    bot.slack.add_user("UADA", None, deleted=True)
    bot.clock.sleep(3600)
    bot.work()
    assert "Quill" not in everything_shown(bot)


def test_nobody_opts_somebody_else_out(bot, members):
    assert "takes no name" in members.command("/contributor opt-out Ada Quill").text
    assert "nothing is hidden yet" in members.command("/contributor opt-out").text
    assert bot.profile("Ada Quill")


@pytest.mark.both_databases
def test_forgetting_erases_a_person_from_the_file_itself_and_keeps_them_out(bot, members):
    question = members.command("/contributor-admin forget Ada Quill", "UADMIN")
    assert bot.profile("Ada Quill")
    members.click(question, "Forget for good", "UADMIN")
    assert "Quill" not in everything_shown(bot)
    bot.work()
    add_a_repository_with_ada(bot)
    bot.clock.sleep(3600)
    bot.work()
    assert "Quill" not in everything_shown(bot)
    assert [bot.ask(f"/who-worked-on {name}").total_commits for name in ("rocket", "lander")] == [8, 2]
    assert bot.ask("/who-knows cavitation").names == []
    stored = bot.stored_bytes()
    assert b"okafor" in stored
    assert [word for word in (b"quill", b"ada@", b"zeppelin", b"cavit") if word in stored] == []


@pytest.mark.parametrize("user", ["UGUEST", "UFOREIGN", "UUNKNOWN"])
def test_outsiders_get_no_data_by_any_way(bot, members, user):
    button_holder = members.command("/who-worked-on rocket")
    replies = [
        members.command("/who-worked-on rocket", user),
        members.click(button_holder, "Ada Quill", user),
        members.dm("who worked on rocket", user),
        members.home(user),
    ]
    assert members.mention("who worked on rocket", user) is None
    assert [
        ("Sorry" in text, "Quill" in text) for text in map(json.dumps, [*replies, *bot.slack.ephemerals])
    ] == [(True, False)] * 5


def test_guests_can_be_let_in(bot, members):
    lenient = bot.another_copy(WHOWORKED_ALLOW_GUESTS="true").members
    assert [
        "Quill" in lenient.command("/who-worked-on rocket", user).text for user in ("UGUEST", "UFOREIGN")
    ] == [True, False]


def test_nothing_is_posted_to_a_shared_channel_until_an_admin_allows_it(members):
    reply = members.command("/who-worked-on rocket", channel="CSHARED")
    assert members.click(reply, "Share in channel", channel="CSHARED")["response_type"] == "ephemeral"
    assert members.mention("who worked on rocket", channel="CSHARED") is None
    assert "another organization" in members.command("/contributor-digest subscribe", channel="CSHARED").text
    members.slack.fail("conversations.info", 500)
    assert members.mention("who worked on rocket") is None
    members.command("/contributor-admin allow <#CSHARED|partners>", "UADMIN")
    assert members.click(reply, "Share in channel", channel="CSHARED")["response_type"] == "in_channel"


def test_no_reply_shows_an_address(bot, members):
    replies = [
        members.command(line, "UADMIN")
        for line in (
            "/contributor ada@acme.example",
            "/contributor nobody@acme.example",
            "/contributor-admin split Ada Quill",
        )
    ]
    replies.append(members.dm("who is ada@acme.example"))
    assert ["Ada Quill" in reply.text for reply in replies] == [True, False, True, True]
    assert "Nobody is called" in replies[1].text
    assert "@acme.example" not in json.dumps(replies)


@pytest.mark.parametrize("command", ["/contributor opt-out", "/contributor-admin forget Ada Quill confirm"])
def test_their_page_for_an_unrelated_repository_goes_too(bot, members, command):
    bot.ingest(bot.write("probe.txt", page(repo="other/probe")))
    members.command(
        command.replace("Ada Quill", "ada@acme.example"), "UADA" if "opt" in command else "UADMIN"
    )
    bot.work()
    answer = bot.ask("/who-worked-on other/probe").text
    assert ("1 unnamed person" if "opt" in command else "No repository") in answer
    assert bot.profile("Bruno Okafor")
    assert "Quill" not in json.dumps(bot.export()) + answer


def test_an_opt_out_made_before_the_link_outlasts_the_address(bot, rocket):
    bot.work()
    bot.members.command("/contributor opt-out", "UADA")
    bot.ingest(rocket)
    bot.slack.add_user("UADA", "new@acme.example")
    bot.clock.sleep(3600)
    bot.work()
    assert bot.profile("Bruno Okafor")
    assert "Quill" not in json.dumps(bot.export())


@pytest.mark.both_databases
def test_forgetting_during_an_ingest(bot, members, repo):
    repo.commit("Ada Q <ada@acme.example>", message="Add the zeppelin")
    later = Repo(bot.folder / "later")
    later.commit("A. Quill <ada@acme.example>")
    later.commit(BRUNO, message="Moor the blimp as Ada Quill said")
    commands = ["/contributor-admin forget Ada Quill confirm"]
    bot.ingest(repo, later, progress=lambda *_: commands and members.command(commands.pop(), "UADMIN"))
    bot.work()
    assert "bruno@" in (exported := json.dumps(bot.export()))
    assert "ada@" not in exported
    assert [bot.ask(f"/who-knows {word}").names for word in ("zeppelin", "blimp")] == [[], ["Bruno Okafor"]]
    assert b"quill" not in bot.stored_bytes()


def test_forgetting_finds_other_spellings_and_spares_ordinary_words(bot, repo):
    repo.commit("Márk Page <mp@acme.example>")
    repo.commit(BRUNO, message="Thank MARK PAGE")
    repo.commit(BRUNO, message="Mark each dirty page on write")
    bot.ingest(repo)
    bot.ask("/contributor-admin forget mp@acme.example confirm")
    assert bot.ask("/who-knows page").total_commits == 1
    with bot.database.read() as connection:
        subjects = {each.subject for batch in all_subjects(connection) for each in batch}
    assert subjects == {"", "Thank (unnamed)", "Mark each dirty page on write"}


def test_somebody_whose_source_is_gone_can_still_be_forgotten(bot, rocket):
    bot.ingest(rocket)
    bot.work()
    bot.members.command("/contributor opt-out", "UADA")
    bot.ask("/contributor-admin remove rocket confirm")
    assert "erased" in bot.ask("/contributor-admin forget Ada Quill confirm").text
    with bot.database.read() as connection:
        assert [row.name for row in identity_rows(connection)] == [""]


def test_a_members_standing_is_not_trusted_for_long(bot, members):
    bot.clock.sleep(3 * 3600)
    bot.slack.fail("users.info", 500)
    assert "could not check" in members.command("/who-worked-on rocket").text


@pytest.mark.parametrize("is_read_again", [False, True], ids=["erased", "kept out"])
@pytest.mark.parametrize(
    ("name", "spellings", "traces"),
    [
        (
            "Una Yılmaz",
            ["una yilmaz", "@Una Yilmaz", "Una Yilmaz-style", "Una\u00a0 Yilmaz", "UnaYilmaz", "una_yilmaz"],
            ["yilmaz", "yılmaz"],
        ),
        ("bell quarrier", ["bell quarrier", "Bell Quarrier's"], ["quarri"]),
        ("王小明", ["感谢王小明的建议", "王 小明"], ["小明", "0u5c0f"]),
    ],
)
@pytest.mark.both_databases
def test_no_spelling_of_a_forgotten_name_stays_in_the_file(
    world, repo, name, spellings, traces, is_read_again
):
    def mention_them():
        for spelling in spellings:
            repo.commit(BRUNO, message=f"Tune the gearbox, {spelling}")
            repo.commit(BRUNO, message=f"Oil the gearbox\n\nAs {spelling} said")

    repo.commit(f"{name} <them@acme.example>")
    is_read_again or mention_them()
    world.ingest(repo)
    world.ask("/contributor-admin forget them@acme.example confirm")
    is_read_again and mention_them()
    world.ingest()
    assert world.ask("/who-knows gearbox").counts == [("Bruno Okafor", 2 * len(spellings))]
    stored = world.stored_bytes()
    assert b"gearbox" in stored
    assert [trace for trace in traces if trace.encode() in stored] == []


def test_an_opt_out_covers_a_namesake_elsewhere_until_an_admin_splits_them(bot, members):
    members.command("/contributor opt-out", "UADA")
    probe = Repo(bot.folder / "probe", origin="https://github.example.com/other/probe")
    probe.commit("Ada Quill <aq@elsewhere.example>")
    bot.ingest(probe)
    assert "1 commit by 1 unnamed person" in bot.ask("/who-worked-on probe").text
    pairs = members.command("/contributor-admin merge", "UADMIN")
    assert "one has opted out" in pairs.text
    members.click(pairs, "Keep apart", "UADMIN")
    assert bot.ask("/who-worked-on probe").names == ["Ada Quill"]
    assert "3 commits by 1 unnamed person" in bot.ask("/who-worked-on rocket").text


@pytest.mark.parametrize("way", ["forget again", "tick", "backup"])
@pytest.mark.both_databases
def test_an_erasure_that_was_cut_short_is_shown_and_finished(bot, members, way):
    mark_forgotten(bot.database, bot.ask("/contributor Ada Quill").people[0].person.id)
    assert "An erasure is pending" in bot.ask("/contributor-admin status").text
    if way == "forget again":
        assert "have been erased" in bot.ask("/contributor-admin forget Ada Quill").text
    elif way == "tick":
        bot.work()
    else:
        run(bot.environment, "backup", str(bot.folder / "backup.db"))
        assert b"quill" not in (bot.folder / "backup.db").read_bytes().lower()
    assert "pending" not in bot.ask("/contributor-admin status").text
    assert b"quill" not in bot.stored_bytes()
    assert "have been erased" in bot.ask("/contributor-admin forget Ada Quill").text


@pytest.mark.parametrize("user", ["UGUEST", "UFOREIGN"])
@pytest.mark.parametrize("way", ["command", "dm", "mention"])
def test_anybody_can_finish_opting_out_and_learns_nothing_by_it(bot, members, user, way):
    def say(command, words):
        if way == "command":
            return members.command(f"/contributor {command}", user).text
        if way == "dm":
            return members.dm(words, user).text
        assert members.mention(words, user) is None
        return json.dumps(bot.slack.ephemerals[-1]["blocks"])

    assert "Sorry" in say("link Chiara Lindqvist", "link me to Chiara Lindqvist")
    assert "nothing is hidden yet" in say("opt-out", "Please opt me out!")
    names = ("Chiara Lindqvist", "No Body")
    replies = {say(f"link {name}", f"link me to {name}").replace(name, "") for name in names}
    assert ["an admin will be asked" in reply for reply in replies] == [True]
    members.click(members.command("/contributor-admin link", "UADMIN"), "Confirm", "UADMIN")
    bot.work()
    assert "Your opt-out now applies" in json.dumps(bot.slack.messages[user])
    assert bot.ask("/who-worked-on rocket").names == ["Ada Quill", "Bruno Okafor", "Dmitri Vale"]


def test_searching_for_somebody_who_opted_out_does_not_show_who_is_unnamed(bot, members):
    assert bot.ask("/who-knows Ada Quill").names[0] == "Bruno Okafor"
    members.command("/contributor opt-out", "UADA")
    assert [bot.ask(f"/who-knows {topic}").names for topic in ("ada quill", "Quilll")] == [[], []]
    assert "Bruno Okafor" in bot.ask("/who-knows telemetry Ada Quill").names


def test_a_commit_is_not_cited_for_its_co_author_once_its_author_has_opted_out(bot, members, rocket):
    sha = rocket.commit(
        ADA, "2025-05-25", "Add the airlock\n\nCo-authored-by: Cy Fenn <cy@acme.example>", "airlock.c"
    )
    bot.ingest()
    questions = (
        "/who-knows airlock",
        "/who-knows airlock.c",
        "/who-worked-on rocket airlock.c",
        "/contributor Cy Fenn",
    )
    assert [text for each in questions if sha[:7] not in (text := bot.ask(each).text)] == []
    members.command("/contributor opt-out", "UADA")
    for reply in map(bot.ask, questions):
        assert ("Cy Fenn" in reply.names, sha[:7] in reply.text) == (True, False)


def test_a_guess_at_a_name_is_never_forgotten_in_one_click(bot, members, rocket):
    rocket.commit("Ada Voss <voss@acme.example>")
    bot.ingest()
    choice = members.command("/contributor-admin forget Ada confirm", "UADMIN")
    assert "Forget Ada" in members.click(choice, choice.labels[0], "UADMIN").text
    assert {"Ada Quill", "Ada Voss"} <= set(bot.ask("/who-worked-on rocket").names)


def test_forgetting_reaches_a_file_name_in_the_record_of_actions(bot, members):
    file = bot.write("pages/una-yarrow.txt", page("Una Yarrow", "acme/station"))
    bot.ask(f"/contributor-admin add {file}")
    bot.ask(f"/contributor-admin remove {file} confirm")
    bot.ingest(bot.write("more/page.txt", page("Una Yarrow", "acme/station")))
    bot.ask("/contributor-admin forget Una Yarrow confirm")
    status = bot.ask("/contributor-admin status").text
    assert ("pages/(unnamed).txt" in status, "yarrow" in status) == (True, False)


def test_an_opt_out_through_a_mistaken_link_ends_when_the_right_member_is_linked(bot, members):
    bot.ask("/contributor-admin link U1 Chiara Lindqvist")
    members.command("/contributor opt-out", "U1")
    assert "Chiara Lindqvist" not in bot.ask("/who-worked-on rocket").names
    bot.ask("/contributor-admin link UOWNER Chiara Lindqvist")
    assert "Chiara Lindqvist" in bot.ask("/who-worked-on rocket").names
