"""What leads a digest, and in whose words. Every history here is invented."""

import pytest

from commands.replies.data import answer_data
from tests.support.repos import ADA, BRUNO, CHIARA, Repo, lines

CHANGELOG = """# Changelog

## 2.0.0

### Added

- Ovens can now be preheated from a phone ([#21](https://example.com/21))

### Fixed

- The door no longer sticks, as Chiara Lindqvist found (#22)
- The <!channel> bell stays quiet with password=marlinspike

## 1.0.0

- The first oven
"""


@pytest.fixture
def repo(repo):
    repo.commit(ADA, "2025-03-01", "Start", {"src/oven.c": lines(50), "LICENSE": lines(20, "MIT")})
    return repo


@pytest.fixture
def released(repo):
    repo.commit(ADA, "2025-05-02", "Wire up the remote endpoint (#21)", "src/remote.c")
    repo.commit(BRUNO, "2025-05-03", "Adjust a tolerance (#22)", "src/door.c")
    repo.commit(BRUNO, "2025-05-04", "Write the notes", {"CHANGELOG.md": CHANGELOG})
    repo.git("tag", "v2.0.0")
    return repo


def highlights(world, period="May 2025"):
    return [
        (each.kind, each.text) for each in answer_data(world.ask(f"/contributor-digest {period}")).highlights
    ]


def test_consequence_comes_before_effort(world, repo):
    for day in range(1, 6):
        repo.commit(CHIARA, f"2025-05-0{day}", f"Describe baking, part {day}", {f"docs/{day}.md": lines(900)})
    repo.commit(CHIARA, "2025-05-06", "ci: run on more machines", {".github/workflows/ci.yml": lines(400)})
    repo.commit(ADA, "2025-05-07", "fix: shut the gas when the flame dies", "src/gas.c")
    grill = repo.commit(BRUNO, "2025-05-08", "feat: add a grill", "src/grill.c")
    repo.commit(ADA, "2025-05-09", "Drop support for coal", {"src/fuel.c": "gas"})
    repo.git("tag", "v2.0")
    world.ingest(repo)
    assert highlights(world) == [
        ("release", "v2.0 was released on 9 May 2025"),
        ("breaking", "Drop support for coal"),
        ("feature", "Add a grill"),
        ("fix", "Shut the gas when the flame dies"),
    ]
    feature = answer_data(world.ask("/contributor-digest May 2025")).highlights[2]
    assert (feature.repo, feature.people, feature.commits) == ("acme/app", ["Bruno Okafor"], [grill])


def test_docs_lead_where_they_are_the_product(world, tmp_path):
    repo = Repo(tmp_path / "manual")
    for day in range(10, 22):
        repo.commit(CHIARA, f"2025-04-{day}", f"Describe step {day}", f"docs/{day}.md")
    repo.commit(CHIARA, "2025-05-01", "Describe the steam oven", "docs/steam.md")
    world.ingest(repo)
    assert highlights(world) == [("other", "Describe the steam oven")]


@pytest.mark.parametrize(
    ("message", "kind", "text"),
    [
        ("Merged PR 41: feat(wallet): add gift card balance", "feature", "wallet: add gift card balance"),
        ("Rename the dial\n\nBREAKING CHANGE: it is a knob now", "breaking", "Rename the dial"),
        ("💥 feat(api)!: take degrees in Celsius", "breaking", "api: take degrees in Celsius"),
        ("Develop (#42)\n\n* wip\n\n* feat: add parcel tracking", "feature", "Add parcel tracking"),
        ("Merge commit from fork\n\n* Escape the recipe's name", "security", "Escape the recipe's name"),
        ("fix: don't force include _rocm_init.py", "fix", "Don't force include _rocm_init.py"),
        ("修复登录失败", "fix", "修复登录失败"),
    ],
)
def test_a_message_is_told_in_its_authors_words(world, repo, message, kind, text):
    repo.commit(BRUNO, message=message, files="src/oven.c")
    world.ingest(repo)
    assert highlights(world) == [(kind, text)]


def test_a_merged_branch_is_told_and_found_by_its_title(world, repo):
    repo.git("checkout", "-qb", "side")
    for subject in ("wip", "more wip"):
        repo.commit(BRUNO, message=subject, files="src/track.c")
    repo.git("checkout", "-q", "main")
    message = "Merge pull request #42 from acme/side\n\nAdd parcel tracking"
    repo.git("merge", "-q", "--no-ff", "-m", message, "side", GIT_COMMITTER_DATE="2025-05-11T12:00:00Z")
    world.ingest(repo)
    assert highlights(world) == [("feature", "Add parcel tracking")]
    assert "Bruno Okafor (#42)" in world.ask("/contributor-digest May 2025").text
    assert world.ask("/who-knows parcel tracking").names[0] == "Bruno Okafor"


def test_a_new_licence_leads_though_it_is_a_mass_edit(world, repo):
    repo.commit(ADA, "2025-04-01", "Add the parts", {f"src/p{at}.c": "// MIT\n" for at in range(160)})
    headers = {f"src/p{at}.c": "// Apache\n" for at in range(160)}
    repo.commit(ADA, "2025-05-02", "Update headers", {**headers, "LICENSE": lines(200, "Apache")})
    repo.commit(BRUNO, "2025-05-03", "feat: add a grill", "src/grill.c")
    repo.commit(ADA, "2025-06-02", "Update the year", {"LICENSE": lines(200, "Apache") + "2025"})
    world.ingest(repo)
    assert [kind for kind, _ in highlights(world, "Q2 2025")][:2] == ["licence", "feature"]


def test_the_biggest_release_leads_though_it_is_the_oldest(world, repo):
    for number in range(12):
        repo.commit(ADA, f"2025-05-{number + 10}", f"Fix leak {number}", "src/oven.c")
        repo.git("tag", f"v3.0.{number}")
    world.ingest(repo)
    assert highlights(world)[0][1].startswith("v3.0.0 was released on 10 May 2025")


def test_a_tool_that_is_named_as_co_author_is_no_person(world, repo):
    repo.commit(ADA, message="Add a grill\n\nCo-authored-by: Sisyphus <helper-agent@tool.example>")
    world.ingest(repo)
    assert world.profile("Sisyphus")["kind"] != "person"


@pytest.mark.both_databases
def test_a_changelog_gives_the_words_and_the_kind_scrubbed_and_as_text(bot, released):
    bot.ingest(released)
    assert highlights(bot)[1:3] == [
        ("feature", "Ovens can now be preheated from a phone"),
        ("fix", "The door no longer sticks, as Chiara Lindqvist found"),
    ]
    text = bot.members.command("/contributor-digest May 2025").text
    assert ("phone. Ada Quill (#21)" in text, "bell stays quiet" in text) == (True, True)
    assert b"marlinspike" not in bot.stored_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_changelog_from_windows_reads_the_same(world, released, encoding):
    released.commit(
        BRUNO, "2025-05-05", "Save", {"CHANGELOG.md": CHANGELOG.replace("\n", "\r\n").encode(encoding)}
    )
    world.ingest(released)
    assert ("feature", "Ovens can now be preheated from a phone") in highlights(world)


def test_a_changelog_does_not_name_somebody_who_has_opted_out(bot, released):
    released.commit(CHIARA, "2025-04-01", "Oil the hinge")
    bot.slack.add_user("UCHIARA", "chiara@acme.example")
    bot.ingest(released)
    bot.work()
    bot.members.command("/contributor opt-out", "UCHIARA")
    assert ("fix", "The door no longer sticks, as (unnamed) found") in highlights(bot)


def test_no_changelog_is_read_without_the_index_of_source(world, released):
    world.ingest(released)
    assert b"preheated" in world.stored_bytes()
    world = world.another_copy(WHOWORKED_INDEX_SOURCE="false")
    world.ingest()
    texts = [text for _, text in highlights(world)]
    assert ("Wire up the remote endpoint" in texts, "preheated" in str(texts)) == (True, False)


def test_a_note_is_not_laid_to_an_old_change_that_it_cites(world, repo):
    repo.commit(ADA, "2024-05-02", "Speed up the fan (#5)", "src/fan.c")
    repo.commit(ADA, "2024-12-01", "Paint the door", "src/door.c")
    repo.git("tag", "v1.0")
    news = "## 1.1\n\n### Fixed\n\n- A rattle that came with #5\n"
    repo.commit(BRUNO, "2025-05-02", "Write the notes", {"CHANGELOG.md": news})
    repo.git("tag", "v1.1")
    world.ingest(repo)
    assert [text for _, text in highlights(world, "May 2024")] == ["Speed up the fan"]


def test_a_news_fragment_and_a_tags_message_are_read(world, repo):
    files = {"src/fan.c": lines(9), "changelog/31.feature.rst": "The fan now has a ``quiet`` mode.\n"}
    repo.commit(BRUNO, message="Change a register", files=files)
    repo.git(
        "tag",
        "-a",
        "v1.1",
        "-m",
        "This release is all about silence.",
        GIT_COMMITTER_DATE="2025-05-11T12:00:00Z",
    )
    world.ingest(repo)
    assert highlights(world)[1] == ("feature", "The fan now has a quiet mode")
    assert "all about silence" in world.ask("/contributor-digest May 2025").text
