"""From places to people: who is named, in which order, and how sure the reply is."""

import pytest

from commands.replies.data import answer_data
from commands.replies.plain_text import explained, plain_text
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, Repo, lines


def keep(repo, author, path, subject, days=range(1, 7), month="2025-05"):
    return [repo.commit(author, f"{month}-{day:02}", f"{subject}, part {day}", path) for day in days]


@pytest.fixture
def plant(world, repo):
    keep(repo, ADA, "feed/pump.c", "Tune the feed pump")
    keep(repo, BRUNO, "radio/link.py", "Encrypt the radio link", range(1, 20))
    repo.commit(
        CHIARA, "2025-05-25", "Fix a typo", {"feed/pump.c": (repo.path / "feed/pump.c").read_text() + "x\n"}
    )
    world.ingest(repo)
    return world


@pytest.mark.both_databases
def test_the_keeper_comes_before_a_later_passer_by_and_nobody_is_named_for_being_busy(plant):
    answer = plant.say("who knows about the feed pump?")
    assert (answer.names, answer.title) == (["Ada Quill", "Chiara Lindqvist"], "Ask Ada Quill")
    data = answer_data(answer)
    assert (data.confidence, [each.strength for each in data.people]) == ("sure", ["strong", "weak"])
    assert "Made 6 of the 7 changes to feed/pump.c" in answer.text


def test_the_reply_is_short_and_the_rest_stands_behind_a_button(bot, repo):
    for author in (ADA, BRUNO, CHIARA, DMITRI):
        keep(repo, author, "feed/pump.c", "Tune the feed pump")
    bot.ingest(repo)
    for question in ("feed pump", "it dies:\n```feed/pump.c:3: error: the hunter2 valve```"):
        reply = bot.members.command(f"/who-knows {question}")
        named = [name for name in bot.say(question).names if name in reply.text]
        assert (len(reply.text.split()) < 70, len(named), "From git history" in reply.text) == (
            True,
            3,
            False,
        )
        assert "hunter2" not in reply.text + str(bot.members.click(reply, "Share in channel"))
        why = bot.members.click(reply, "Why these people?").text
        assert (sorted(named, key=why.index), "From git history" in why) == (named, True)
    in_full = plain_text(explained(bot.say("feed pump")))
    assert in_full.count("last active May 2025") == 4


def test_json_follows_the_limit_and_cites_what_the_text_does_not_show(plant):
    data = answer_data(plant.say("feed/pump.c"))
    assert {each.author for each in data.evidence} == {"Ada Quill", "Chiara Lindqvist"}
    assert "Fix a typo" not in data.text
    assert answer_data(plant.ask("/who-worked-on app")).confidence is None


def test_somebody_who_has_gone_comes_first_only_when_there_is_nobody_better(world, repo):
    keep(repo, DMITRI, ["gyro.c", "sonar.c"], "Calibrate", range(1, 25), "2021-03")
    keep(repo, ADA, "gyro.c", "Recalibrate", (1, 2))
    world.ingest(repo)
    assert world.say("gyro").names == ["Ada Quill", "Dmitri Vale"]
    alone = world.say("sonar")
    assert (alone.names, alone.result.confidence != "sure") == (["Dmitri Vale"], True)
    assert "No commits since March 2021" in alone.text


def test_merging_counts_and_is_no_review(world, repo):
    repo.commit(CHIARA, files="README.md")
    for number, author in enumerate((ADA, BRUNO, DMITRI), 1):
        repo.git("checkout", "-qb", f"side{number}")
        repo.commit(author, "2023-01-05", "Adjust the winch", "winch.c")
        repo.git("checkout", "-q", "main")
        chiara = {"GIT_AUTHOR_NAME": "Chiara Lindqvist", "GIT_AUTHOR_EMAIL": "chiara@acme.example"}
        repo.git(
            "merge",
            "-q",
            "--no-ff",
            "-m",
            f"Merge pull request #{number} from x/y",
            f"side{number}",
            **chiara,
        )
    world.ingest(repo)
    first = answer_data(world.say("winch")).people[0]
    assert (first.name, first.reviews, first.reason[:27]) == (
        "Chiara Lindqvist",
        0,
        "Merged 3 changes to winch.c",
    )


def test_people_come_from_the_repository_of_the_place(plant, tmp_path):
    other = Repo(plant.folder / "garden", origin="https://github.example.com/acme/garden.git")
    keep(other, DMITRI, "hose.c", "Coil the hose of the pump", range(1, 20))
    plant.ingest(other)
    assert plant.say("feed/pump.c:3: error: expected ';'").names[0] == "Ada Quill"
    assert "Dmitri Vale" not in plant.say("feed/pump.c:3: error: expected ';'").names


def test_two_equally_likely_repositories_are_both_answered_and_offered(bot):
    for name, author in (("rocket", ADA), ("ground", BRUNO)):
        repo = Repo(bot.folder / name, origin=f"https://github.example.com/acme/{name}.git")
        keep(repo, author, "antenna.c", f"Steer the {name} antenna")
        bot.ingest(repo)
    data = answer_data(bot.say("who knows about the antenna?"))
    assert (data.status, data.text.splitlines()[0]) == ("ok", "Is this about acme/ground or acme/rocket?")
    assert (
        {each.name for each in data.people}
        == {each.author for each in data.evidence}
        == {"Ada Quill", "Bruno Okafor"}
    )
    chosen = bot.members.click(bot.members.command("/who-knows antenna"), "acme/rocket").text
    assert ("Ada Quill" in chosen, "Bruno" in chosen) == (True, False)


def test_a_message_that_is_not_about_the_code_names_nobody(plant):
    assert plant.say("the radio link").names == ["Bruno Okafor"]
    answer = plant.say(
        "my laptop can't join the office network and the link in the mail is dead, who do I ask"
    )
    assert (answer.status, answer.names, answer_data(answer).confidence) == ("not_found", [], None)


def test_a_fix_or_a_revert_is_told_with_its_first_release(world, repo):
    keep(repo, ADA, "upload.c", "Send files")
    chunks = repo.commit(BRUNO, "2025-05-10", "Compress chunks before sending", {"chunks.c": lines(30)})
    repo.git("tag", "v1.0")
    repo.commit(ADA, "2025-05-11", "Fix uploads hanging on an empty file", "upload.c")
    repo.commit(
        ADA,
        "2025-05-12",
        f'Revert "Compress chunks before sending"\n\nThis reverts commit {chunks}.',
        {"chunks.c": None},
    )
    repo.git("tag", "v1.1-rc1")
    repo.git("tag", "v1.1")
    world.ingest(repo)
    fixed = world.say("uploads hang on an empty file").text
    assert (
        "This may be its fix: “Fix uploads hanging on an empty file”" in fixed,
        "first in v1.1\n" in fixed,
    ) == (True, True)
    assert "A revert may have cured it: “Revert" in world.say("compressing chunks fails").text
    assert "Closest change: “Fix uploads" in world.say("who knows about empty uploads").text


def test_questions_about_one_person_get_a_yes_or_a_no_first(bot, repo):
    keep(repo, DMITRI, "gyro.c", "Calibrate", month="2023-02")
    keep(repo, ADA, "gyro.c", "Recalibrate")
    repo.commit(BRUNO, files="radio.c")
    bot.ingest(repo)
    titles = {
        "is Ada still working on app?": "Yes: Ada Quill last worked on acme/app on 6 May 2025",
        "is Dmitri still around?": "No: Dmitri Vale last worked on acme/app on 6 Feb 2023",
        "is Ada the right person for the gyro?": "Yes: Ada Quill is the one to ask about “the gyro”",
        "should I ask Dmitri about the gyro?": "No: Dmitri Vale is not the first to ask about “the gyro”",
        "is Bruno the right person for the gyro?": "No: I find no work by Bruno Okafor on “the gyro”",
    }
    assert {question: bot.say(question).title for question in titles} == titles
    assert "Ask Ada Quill" in bot.say("is Bruno the right person for the gyro?").text
    bot.work()
    bot.members.dm("who knows the gyro?")
    assert [
        bot.members.dm(text).text[:3] for text in ("is Dmitri still on this?", "is Ada the right person?")
    ] == ["No:", "Yes"]


def test_of_two_with_one_first_name_the_active_one_is_offered_first(world, repo):
    repo.commit("Ada Abbot <abbot@acme.example>", "2020-01-05", files="old.c")
    keep(repo, ADA, "gyro.c", "Recalibrate")
    world.ingest(repo)
    assert [name[:9] for name in world.ask("/contributor Ada").suggestions] == ["Ada Quill", "Ada Abbot"]
    assert world.say("does Ada know the gyro?").names == ["Ada Quill"]


def test_no_period_or_exclusion_is_dropped_in_silence(plant):
    assert plant.say("Ada Quill is away, who else knows feed/").title.endswith(
        "Chiara Lindqvist (besides Ada Quill)"
    )
    assert "(going by work in May 2025)" in plant.say("who knows the pump in May 2025").title
    began = plant.say("the feed pump fails since yesterday")
    assert (began.names[0], "for when it began" in began.text) == ("Ada Quill", True)
