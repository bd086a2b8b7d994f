"""Themes, as digests and profiles tell them. Every history here is invented."""

import pytest

from commands.replies.data import answer_data
from tests.support.pages import page
from tests.support.processes import run_process
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, RENOVATE, Repo, lines

STEAM = [
    "feat: add the steam boiler",
    "Fix steam boiler pressure",
    "feat: descale the steam boiler",
    "Test the steam boiler",
]
TIMER = ["timer: add a countdown display", "timer: dim the countdown display at night", "timer: fix rounding"]


@pytest.fixture
def oven(repo):
    """Two projects that interleave, and the things that a digest should not lead with."""
    repo.commit(DMITRI, "2025-04-01", "Start", {"version.txt": "1.0", "src/door.c": lines(5)})
    repo.steam, repo.timer = [], []
    for day, subject in enumerate(STEAM):
        repo.steam.append(repo.commit(ADA, f"2025-05-{2 * day + 10}", subject, "src/boiler.c"))
        if day < len(TIMER):
            author = CHIARA if day == 2 else BRUNO
            repo.timer.append(repo.commit(author, f"2025-05-{2 * day + 11}", TIMER[day], "src/timer.c"))
    repo.commit(DMITRI, "2025-05-20", "Add a temporary patch for the kiln", {"patches/kiln.c": lines(2000)})
    undone = repo.commit(BRUNO, "2025-05-21", "Add a turbo grill", {"src/grill.c": lines(300)})
    repo.commit(
        ADA,
        "2025-05-22",
        f'Revert "Add a turbo grill"\n\nThis reverts commit {undone}.',
        {"src/grill.c": None},
    )
    repo.commit(
        "Emeka Strand <emeka@acme.example>", "2025-05-23", "Bump flour from 1.2 to 1.3", "flour.cmake"
    )
    repo.commit(RENOVATE, "2025-05-24", "Update dependency yeast", "requirements.txt")
    repo.commit(ADA, "2025-05-25", "Raise the version to 1.1", {"version.txt": "1.1"})
    repo.git("tag", "v0.9", repo.steam[0])
    repo.commit(DMITRI, "2025-06-03", "Drop the kiln patch", {"patches/kiln.c": None})
    return repo


def test_interleaved_projects_are_two_themes_and_lead_by_what_lasted(world, oven):
    world.ingest(oven)
    answer = world.ask("/contributor-digest May 2025")
    steam, timer, patch = answer_data(answer).model_dump()["themes"]
    assert (steam["title"], steam["people"], set(steam["commits"])) == (
        "Steam boiler",
        ["Ada Quill"],
        set(oven.steam),
    )
    assert steam["summary"].startswith("Added the steam boiler; ")
    assert (timer["title"], timer["people"], set(timer["commits"])) == (
        "timer: countdown display",
        ["Bruno Okafor", "Chiara Lindqvist"],
        set(oven.timer),
    )
    assert patch["summary"] == "Added a temporary patch for the kiln. Its files have since been removed."
    for fact in (
        "Releases: v0.9 (10 May 2025)\nVersion set to: 1.1 (25 May 2025",
        "Reverted: “Add a turbo grill”",
        "Also took part\n  • acme/app: Emeka Strand",
        "Outside the themes: 4 routine or reverted commits.",
        "Left out: 1 commit by bots",
        "Its files have since been removed.",
    ):
        assert fact in answer.text


def test_the_same_commits_give_the_same_themes_in_any_process(world, oven):
    world.ingest(oven)
    question = ("ask", "--json", "/contributor-digest May 2025")
    one, other = (
        run_process({**world.environment, "PYTHONHASHSEED": seed}, *question).stdout for seed in "12"
    )
    assert (one, "Steam boiler" in one) == (other, True)


def test_a_change_that_landed_again_is_not_told_as_reverted(world, oven):
    world.ingest(oven)
    assert "Reverted" in world.ask("/contributor-digest May 2025").text
    oven.commit(BRUNO, "2025-06-04", "Add a turbo grill, again", {"src/grill.c": lines(200, "safer")})
    world.ingest()
    digest = world.ask("/contributor-digest May 2025").text
    assert ("Steam boiler" in digest, "Reverted" in digest) == (True, False)


def test_a_small_change_of_what_is_supported_is_in_the_post(world, oven):
    for subject in (
        "Drop gas support",
        "Disable the bell by default",
        "ci: drop Windows support",
        "Add coal support",
    ):
        oven.commit(BRUNO, "2025-06-04", subject, {"src/fuel.c": subject})
    oven.commit(BRUNO, "2025-06-05", "Remove the line on coal support", "docs/fuel.md")
    world.ingest(oven)
    [line] = [
        each
        for each in world.ask("/contributor-digest June 2025").text.splitlines()
        if "and defaults" in each
    ]
    assert [word in line for word in ("gas", "bell", "Windows", "coal")] == [True, True, False, False]


def test_a_digest_takes_any_period_and_a_folder(world, oven):
    world.ingest(oven)
    for text, title, commits in (
        ("Q2 2025", "April to June 2025 in all repositories", 14),
        ("app 2025-05-10..2025-05-13", "10 May 2025 to 13 May 2025 in acme/app", 4),
        ("app path:patches since May", "Since May 2025 in patches of acme/app", 2),
        ("app since v0.9", "Since v0.9 in acme/app", 12),
    ):
        answer = world.ask(f"/contributor-digest {text}")
        assert (answer.title, answer.total_commits) == (title, commits)
    assert world.ask("/contributor-digest app path:nowhere").status == "not_found"


def test_many_repositories_lead_with_the_biggest_themes_and_everybody_is_named(world, oven):
    others = []
    for number in range(7):
        others.append(
            other := Repo(world.folder / f"r{number}", origin=f"https://git.example.com/acme/r{number}")
        )
        for person in range(4):
            other.commit(
                f"Guest G{number}{person} <g{number}{person}@acme.example>",
                message=f"Tidy n{person}",
                files={f"{person}.md": "x"},
            )
    world.ingest(oven, *others)
    answer = world.ask("/contributor-digest May 2025", limit=100)
    assert answer.themes[0].title == "Steam boiler"
    assert len(answer.names) == 33
    assert [name for name in answer.names if name not in answer.text] == []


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


def test_a_profile_tells_each_month_and_lists_its_commits(bot, oven):
    bot.ingest(oven)
    [may] = bot.profile("Ada Quill")["months"]
    assert may["summary"].startswith("Steam boiler (4 commits in src). Added the steam boiler; ")
    history = bot.members.command("/contributor history Ada Quill")
    listing = bot.members.click(history, "All 6 commits").text
    assert [subject for subject in STEAM if subject not in listing] == []
    assert [
        theme["title"] for theme in answer_data(bot.ask("/contributor Ada Quill")).model_dump()["themes"]
    ] == ["Steam boiler"]
    assert "Steam boiler" in bot.ask("/who-worked-on app").text
    assert "%" not in bot.ask("/contributor Ada Quill").text


def test_skills_are_what_sets_work_apart_as_the_project_spells_it(world, repo):
    for number in range(30):
        repo.commit(BRUNO, "2023-01-10", f"Tidy the ledger, part {number}", "src/ledger.c")
    for subject in (
        "Speak HTTP/3",
        "Retry HTTP/3 once",
        "Close http3 streams",
        "Log http3, thanks to Chiara Lindqvist",
    ):
        repo.commit(ADA, "2023-02-10", subject, ["src/transport.c", "tests/test_transport.c"])
    for subject in (
        "Add WebSocket frames",
        "Mask WebSocket frames",
        "ws: ping",
        "ws: pong, from Chiara Lindqvist",
    ):
        repo.commit(ADA, "2025-05-10", subject, "src/ws.c")
    world.ingest(repo)
    ada = world.profile("Ada Quill")
    assert (sorted(ada["skills"][:2]), ada["skills"][-1]) == (["HTTP/3", "WebSocket"], "Testing")
    assert "Chiara" not in str(ada["skills"])
    assert ada["summary"].startswith("In acme/app, works on WebSocket, and earlier on HTTP/3")
    now = world.say("what is Ada working on?").text
    assert ("WebSocket frames" in now, "HTTP/3" in now) == (True, False)


def test_a_pages_features_are_not_shown_as_none(world, repo):
    repo.commit(ADA, message="Tidy up", files="notes.md")
    world.ingest(
        repo, world.write("a.txt", page(repo="acme/app", months={"2025-05": (1, 2, "Added two gauges.")}))
    )
    text = world.ask("/contributor Ada Quill").text
    assert ("2 features" in text, "0 features" in text) == (True, False)


@pytest.mark.parametrize(
    ("subject", "sentence"),
    [
        ("Adding a timer and remove the bell (#12)", "Added a timer and removed the bell."),
        ("feat(door): teach it to lock and open the latch", "In door, taught it to lock and open the latch."),
        ("[fan] Simplifies the curve", "In fan, simplified the curve."),
        ("Only run the fan when hot", "Only ran the fan when hot."),
        ("Release notes for the grill", "“Release notes for the grill”."),
        ("Install script fixes", "“Install script fixes”."),
        ("ws: handling of pong frames", "“ws: handling of pong frames”."),
        ("Changing the port is a change too", "“Changing the port is a change too”."),
        ("Add a fan\n\nThe oven does not currently cool, because nothing moves its air.", "Added a fan."),
        ("Add a fan\n\nSee why. Take https://example.com/fan because it is quiet and cheap.", "Added a fan."),
        ("fix: dropped frames", "A fix, “dropped frames”."),
        ("修复登录失败", "“修复登录失败”."),
        (
            "Add a fan\n\nThis keeps it short. This lets the oven cool in a minute.",
            "Added a fan: “This lets the oven cool in a minute.”",
        ),
    ],
)
def test_a_subject_becomes_a_sentence_only_where_that_is_safe(world, repo, subject, sentence):
    repo.commit(message=subject)
    world.ingest(repo)
    assert world.profile("Ada Quill")["months"][0]["summary"] == sentence
