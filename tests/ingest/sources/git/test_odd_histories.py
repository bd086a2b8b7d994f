"""Histories that are not a straight line, and clones that are not whole."""

import os
import shutil

import pytest

from ingest.sources.git import history_reader
from tests.support.repos import ADA, BRUNO, CHIARA, Repo, lines

AGENT = "Copilot <198982749+Copilot@users.noreply.github.com>"


def assert_agrees_with_git(world, repo, name="acme/app"):
    counted = sum(
        each["commits"] for profile in world.export() for each in profile["repos"] if each["name"] == name
    )
    assert counted == int(repo.git("rev-list", "--no-merges", "--count", "HEAD"))


def later(repo, *arguments, date="2025-05-20", author=None):
    who = (
        dict(zip(("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL"), author.rstrip(">").split(" <"), strict=True))
        if author
        else {}
    )
    return repo.git(*arguments, GIT_COMMITTER_DATE=f"{date}T12:00:00Z", **who)


@pytest.mark.parametrize("in_steps", [False, True], ids=["at once", "in steps"])
def test_imported_history_belongs_under_its_prefix(world, repo, in_steps):
    library = Repo(world.folder / "library")
    for _ in range(5):
        library.commit(BRUNO, files=["src/main.py", "README"])
    repo.commit(ADA, files=["src/main.py", "README"])
    in_steps and world.ingest(repo)
    repo.git("fetch", "-q", library, "main")
    later(repo, "merge", "-s", "ours", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD")
    repo.git("read-tree", "--prefix=libs/parser/", "-u", "FETCH_HEAD")
    later(repo, "commit", "-m", "Import the parser")
    in_steps and world.ingest(repo)
    library.commit(CHIARA, files="src/main.py")
    later(repo, "pull", "-q", "--no-rebase", "--no-edit", "-Xsubtree=libs/parser", library, "main")
    world.ingest(repo)
    assert world.ask("/who-worked-on app libs/parser").counts == [
        ("Bruno Okafor", 5),
        ("Chiara Lindqvist", 1),
    ]
    assert world.ask("/who-worked-on app src/main.py").counts == [("Ada Quill", 1)]
    assert_agrees_with_git(world, repo)


def test_an_unrelated_history_that_is_merged_at_the_top_stays_there(world, repo):
    other = Repo(world.folder / "other")
    other.commit(BRUNO, files="tools/run.py")
    repo.commit(ADA, files="old/tools/run.py")
    later(repo, "pull", "-q", "--no-rebase", "--no-edit", "--allow-unrelated-histories", other, "main")
    world.ingest(repo)
    assert world.ask("/who-worked-on app tools/run.py").counts == [("Bruno Okafor", 1)]


@pytest.mark.parametrize("where", ["merged back", "merged back later", "in another repository"])
@pytest.mark.both_databases
def test_one_change_under_two_hashes_counts_once(world, repo, where):
    repo.commit(ADA, files={"pump.c": lines(9)})
    repo.git("branch", "release")
    fix = repo.commit(BRUNO, "2025-05-11", "Fix the pump's leak", {"pump.c": lines(9) + lines(30, "seal")})
    where == "merged back later" and world.ingest(repo)
    repo.git("checkout", "-q", "release")
    repo.commit(ADA, "2025-05-12", "Name the release", "VERSION")
    later(repo, "cherry-pick", fix)
    if where == "in another repository":
        repo.git("clone", "-q", "--bare", ".", world.folder / "stable.git")
        world.ingest(world.folder / "stable.git", repo="acme/stable")
    repo.git("checkout", "-q", "main")
    where == "in another repository" or later(repo, "merge", "--no-edit", "release")
    world.ingest(repo)
    bruno = world.profile("Bruno Okafor")
    assert (bruno["commits"], bruno["bugs"], bruno["lines"]) == (1, 1, 30)
    assert world.ask("/who-knows leak").counts[0] == ("Bruno Okafor", 1)
    assert ("Bruno Okafor", 1) in world.ask("/who-knows pump.c in app").counts
    assert ("Bruno Okafor", 1) in world.ask("/contributor-digest May 2025").counts
    assert_agrees_with_git(world, repo)


def test_commits_that_only_look_alike_are_each_counted(world, repo):
    for _ in range(4):
        repo.commit(ADA, "2025-05-10T12:00:00Z", "Work", "main.c")
    world.ingest(repo)
    assert (world.profile("Ada Quill")["commits"], world.profile("Ada Quill")["lines"]) == (4, 40)


@pytest.mark.parametrize(
    "message",
    [None, 'Revert "feat: add a siren (#7)" (#9)\n\nReverts acme/app#7', "revert: feat: add a siren"],
)
@pytest.mark.both_databases
def test_a_revert_makes_no_expert_and_takes_the_feature_back(world, repo, message):
    repo.commit(CHIARA, "2024-01-01", files={"siren.c": lines(1)})
    feature = repo.commit(ADA, "2025-05-01", "feat: add a siren (#7)", {"siren.c": lines(80)})
    world.ingest(repo)
    assert world.profile("Ada Quill")["features"] == 1
    later(repo, "revert", "--no-edit", feature, author=BRUNO)
    message and later(repo, "commit", "--amend", "-m", message)
    world.ingest(repo)
    for question in ("siren", "siren.c in app"):
        names = world.ask(f"/who-knows {question}").names
        assert (names[0], "Bruno Okafor" in names) == ("Ada Quill", False)
    digest = world.ask("/contributor-digest May 2025").text
    assert ("New" in digest, "Reverted: Add a siren" in digest, world.profile("Ada Quill")["features"]) == (
        False,
        True,
        0,
    )
    assert_agrees_with_git(world, repo)


@pytest.mark.parametrize("way", ["revert", "cherry-pick"])
def test_a_feature_that_is_brought_back_counts_once(world, repo, way):
    feature = repo.commit(ADA, "2025-05-01", "feat: add a siren", "siren.c")
    later(repo, "revert", "--no-edit", feature, author=BRUNO)
    later(repo, way, "--no-edit", "HEAD" if way == "revert" else feature, date="2025-05-21")
    world.ingest(repo)
    assert sum(each["features"] for each in world.export()) == 1


def test_a_squashed_branch_that_holds_a_revert_is_no_revert(world, repo):
    first = repo.commit(ADA, message="feat: add a siren")
    repo.commit(BRUNO, message=f"feat: add a bell\n\n* Try it\n\n* Revert it\n\nThis reverts commit {first}.")
    world.ingest(repo)
    assert [each["features"] for each in world.export()] == [1, 1]


def test_lfs_pointers_are_binary_files(world, repo):
    def pointer(digit):
        return f"version https://git-lfs.github.com/spec/v1\noid sha256:{digit * 64}\nsize 9{digit}\n"

    repo.commit(ADA, files={"video/intro.ts": pointer("1"), "video/outro.ts": pointer("2")})
    repo.commit(BRUNO, files={"app.ts": "let a\nlet b\nlet c\n"})
    world.ingest(repo)
    repo.commit(ADA, files={"video/intro.ts": pointer("3"), "video/outro.ts": None})
    world.ingest(repo)
    assert [(each["lines"], each["languages"]) for each in world.export()] == [(0, []), (3, ["TypeScript"])]
    assert "Nothing to measure" in world.ask("/bus-factor app video").text


@pytest.mark.parametrize("position", [0, 1, 2], ids=["root", "middle", "head"])
@pytest.mark.parametrize("year", [2079, 2026])
def test_a_commit_from_a_clock_that_is_ahead_is_not_believed(world, repo, position, year):
    if (position, year) == (2, 2026):
        pytest.skip("nothing contradicts the newest commit's date once it has passed")
    for number, author in enumerate([ADA, ADA, ADA]):
        repo.commit(
            BRUNO if number == position else author, f"{year if number == position else 2024}-05-1{number}"
        )
    world.ingest(repo)
    answer = world.ask("/who-should-review app main.c")
    assert (sorted(answer.names), str(year) in answer.text) == (["Ada Quill", "Bruno Okafor"], False)


def test_a_clock_that_is_behind_does_not_drag_the_history_back(world, repo):
    for date in ("2025-04-01", "2025-05-01", "2001-01-01"):
        repo.commit(ADA, date)
    world.ingest(repo)
    assert world.ask("/who-worked-on app 2025").total_commits == 2


def test_in_a_vendor_folder_what_is_worked_on_counts_and_what_is_dropped_in_does_not(world, repo):
    drop = {f"third-party/zlib/src/{number}.c": lines(200) for number in range(12)}
    repo.commit(BRUNO, message="Add zlib", files={**drop, "third-party/zlib/src/CMakeLists.txt": lines(50)})
    repo.commit(ADA, message="Build zlib", files="third-party/zlib/CMakeLists.txt")
    repo.commit(BRUNO, message="Patch zlib", files="third-party/zlib/src/1.c")
    for _ in range(2):
        repo.commit(CHIARA, files="third-party/zlib/install.py")
        world.ingest(repo)
    assert [each["languages"] for each in world.export()] == [["CMake"], [], ["Python"]]
    assert sorted(world.ask("/who-knows third-party in app").names) == ["Ada Quill", "Chiara Lindqvist"]


def test_an_agents_commits_are_the_work_of_its_human_co_author(world, repo):
    for date in ("2025-04-10", "2025-05-10"):
        repo.commit(AGENT, date, f"Add a siren\n\nCo-authored-by: {BRUNO}", "siren.c")
    world.ingest(repo)
    for question in (
        "/contributor-digest May 2025",
        "/who-knows siren",
        "/who-should-review app siren.c",
        "/bus-factor app",
    ):
        answer = world.ask(question)
        assert (answer.names, "AI-assisted" in answer.text) == (["Bruno Okafor"], True)
        assert [
            words for words in ("as co-author", "First commits", "Left out") if words in answer.text
        ] == []
    assert [(each["commits"], each["co_authored"]) for each in world.export()] == [(0, 2), (2, 0)]
    assert_agrees_with_git(world, repo)


@pytest.mark.parametrize(
    "author",
    [
        "Ada Quill and Bruno Okafor <ada@acme.example>",
        "Ada Quill & Bruno Okafor <bruno@acme.example>",
        "Ada Quill + Bruno Okafor <pair+ada+bruno@acme.example>",
    ],
)
def test_two_people_in_one_author(world, repo, author):
    for each in (ADA, BRUNO, author):
        repo.commit(each)
    world.ingest(repo)
    counts = [(each["name"], each["commits"], each["co_authored"]) for each in world.export()]
    assert counts == [("Ada Quill", 2, 0), ("Bruno Okafor", 1, 1)]


@pytest.mark.parametrize(("renamed_in", "name"), [("origin", "main"), ("clone", "main"), ("clone", "stable")])
def test_a_work_tree_follows_a_renamed_default_branch(world, repo, renamed_in, name):
    repo.git("branch", "-m", "master")
    repo.commit()
    clone = world.folder / "clone"
    repo.git("clone", "-q", ".", clone)
    assert list(world.ingest(clone).branches) == ["master"]
    if renamed_in == "origin":
        repo.git("branch", "-m", name)
        repo.commit(BRUNO)
        repo.git("-C", clone, "fetch", "-q")
        repo.git("-C", clone, "checkout", "-q", name)
    else:
        repo.git("-C", clone, "branch", "-m", name)
        repo.git("-C", clone, "commit", "--allow-empty", "-m", "More")
    assert f"Branches read\n  • {name} of " in world.ask("/contributor-admin reingest").text
    assert f"2 commits in clone ({name})" in world.ask("/contributor-admin sources").text


def test_a_checked_out_branch_that_is_far_ahead_is_pointed_out(world, repo):
    repo.commit(date="2025-01-10")
    repo.git("checkout", "-q", "-b", "develop")
    repo.commit(date="2025-05-10")
    assert ["develop is far newer" in each.cause for each in world.ingest(repo).warnings] == [True]


@pytest.mark.parametrize("options", [(), ("--bare",)], ids=["work tree", "bare"])
def test_a_treeless_clone_gives_every_commit(world, rocket, options):
    rocket.git("config", "uploadpack.allowFilter", "true")
    rocket.git("clone", "-q", *options, "--filter=tree:0", f"file://{rocket}", world.folder / "treeless")
    report = world.ingest(world.folder / "treeless")
    assert (report.ok, report.commits, len(report.warnings)) == (True, 8, 1)
    assert world.ask("/who-knows cavitation").names == ["Ada Quill"]


def test_a_tag_on_a_merge_is_on_the_branch_once_that_merge_has_landed(world, repo):
    repo.commit(ADA)
    repo.git("tag", "v1.0")
    repo.commit(BRUNO)
    repo.git("checkout", "-qb", "stable", "v1.0")
    later(repo, "merge", "-q", "--no-ff", "--no-edit", "main")
    repo.git("tag", "v1.1")
    repo.git("checkout", "-q", "main")
    world.ingest(repo)
    question, note = "/who-worked-on app v1.0..v1.1", "v1.1 is on another branch"
    assert note in world.ask(question).text
    repo.git("merge", "-q", "--ff-only", "stable")
    world.ingest(repo)
    answer = world.ask(question)
    assert (answer.names, note in answer.text) == (["Bruno Okafor"], False)


def test_a_tag_of_a_tag(world, rocket):
    rocket.git("tag", "-a", "v1.1-signed", "-m", "Again", "v1.1")
    rocket.git("tag", "a-file", "HEAD:requirements.txt")
    world.ingest(rocket)
    assert world.ask("/who-worked-on rocket v1.0..v1.1-signed").total_commits == 2


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_a_file_url_of_another_users_repository(world, rocket):
    for path in (rocket.path, *rocket.path.rglob("*")):
        shutil.chown(path, 12345)
    report = world.ingest(f"file://{rocket}")
    assert (report.failed, report.commits, list(report.branches)) == ([], 8, ["main"])


def test_no_lock_of_a_killed_fetch_is_left(world, rocket):
    world.ingest(f"file://{rocket}")
    [clone] = (world.folder / "data/clones").iterdir()
    for lock in ("reftable/tables.list.lock", "refs/heads/default.lock", "objects/info/commit-graph.lock"):
        world.write(clone / lock, "")
    rocket.commit()
    assert (world.ingest().commits, list(clone.rglob("*.lock"))) == (1, [])


def test_too_many_commits_are_refused_before_any_is_read(world, rocket, monkeypatch):
    monkeypatch.setattr(history_reader, "MOST_PER_HISTORY", 7)
    assert [each.cause for each in world.ingest(rocket).failed] == ["it has 8 commits, and the limit is 7"]
