"""Themes, as digests and profiles tell them. Every history here is invented."""

from commands.replies.data import answer_data
from tests.support.processes import run_process
from tests.support.repos import ADA, BRUNO


def test_interleaved_projects_are_two_themes_and_what_did_not_last_is_none(world, oven):
    world.ingest(oven)
    steam, timer = answer_data(world.ask("/contributor-digest May 2025")).model_dump()["themes"]
    assert (steam["title"], steam["people"], set(steam["commits"])) == (
        "Steam boiler",
        ["Ada Quill"],
        set(oven.steam),
    )
    assert (timer["title"], timer["people"], set(timer["commits"])) == (
        "Countdown display",
        ["Bruno Okafor", "Chiara Lindqvist"],
        set(oven.timer),
    )


def test_a_theme_holds_its_tests_though_they_lie_elsewhere(world, repo):
    work = {
        name: {
            repo.commit(
                author,
                f"2025-05-1{day}",
                subject.format(word, "sparks" if name == "grill" else "noise"),
                path.format(name),
            )
            for day, (subject, path) in enumerate(
                [
                    ("Add the {0}", "src/{}.py"),
                    ("Tune the {0}", "src/{}.py"),
                    ("Test {1}", "tests/test_{}.py"),
                ]
            )
        }
        for name, word, author in (("grill", "broiler", ADA), ("fan", "blower", BRUNO))
    }
    world.ingest(repo)
    themes = answer_data(world.ask("/contributor-digest May 2025")).themes
    assert {frozenset(theme.commits) for theme in themes} == set(map(frozenset, work.values()))


def test_the_same_commits_give_the_same_themes_in_any_process(world, oven):
    world.ingest(oven)
    question = ("ask", "--json", "/contributor-digest May 2025")
    one, other = (
        run_process({**world.environment, "PYTHONHASHSEED": seed}, *question).stdout for seed in "12"
    )
    assert (one, "Steam boiler" in one) == (other, True)


def test_somebody_who_opts_out_is_in_no_theme(bot, oven):
    oven.commit(
        BRUNO,
        "2025-05-26",
        "timer: thank Ada Quill\n\nThis lets Ada Quill read the timer from afar.",
        "src/timer.c",
    )
    bot.ingest(oven)
    bot.work()
    questions = ("/contributor-digest May 2025", "/contributor Bruno", "/who-worked-on app")

    def words_in(question):
        shown = str(answer_data(bot.ask(question))).lower()
        return {word for word in ("okafor", "quill", "steam") if word in shown}

    assert set.union(*map(words_in, questions)) == {"okafor", "quill", "steam"}
    bot.members.command("/contributor opt-out", "UADA")
    assert list(map(words_in, questions)) == [{"okafor"}] * 3


def test_a_person_has_themes_too(world, oven):
    world.ingest(oven)
    assert answer_data(world.ask("/contributor Ada Quill")).themes[0].title == "Steam boiler"
