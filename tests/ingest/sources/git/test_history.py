"""What git history makes of people, files and counts."""

import os
import shutil
import subprocess

import pytest

from tests.support.pages import page
from tests.support.repos import ADA, BRUNO, CHIARA, RENOVATE, Repo, lines


def test_people_and_stated_exclusions_add_up_to_gits_own_count(world, repo):
    repo.commit(ADA)
    repo.git("checkout", "-qb", "side")
    repo.commit(BRUNO, files="side.c")
    repo.git("checkout", "-q", "main")
    for author in (RENOVATE, "Jenkins <jenkins@acme.example>", "Tom Abbot <abbot@acme.example>"):
        repo.commit(author)
    repo.git("merge", "--no-ff", "-m", "Merge", "side")
    world.ingest(repo)
    answer = world.ask("/who-worked-on acme/app")
    assert answer.names == ["Ada Quill", "Bruno Okafor", "Tom Abbot"]
    assert "Left out: 2 commits by bots and AI tools and 1 merge commit." in answer.text
    assert answer.total_commits + 2 + 1 == int(repo.git("rev-list", "--count", "HEAD"))


def test_a_profile_from_git(world, rocket):
    world.ingest(rocket)
    bruno = world.profile("Bruno Okafor")
    keys = ("commits", "features", "bugs", "lines", "feature_share", "active_months")
    assert [bruno[key] for key in keys] == [2, 1, 1, 30, 50, 2]
    assert (bruno["languages"], bruno["quality"], bruno["network"]) == (["Python"], None, None)
    assert bruno["repos"] == [{"name": "acme/rocket", "first": "2025-04", "last": "2025-05", "commits": 2}]
    assert bruno["months"][0]["summary"] == "In radio: “fix: dropped telemetry frames”."
    assert world.profile("renovate[bot]")["kind"] == "bot"


def test_co_authors_are_apart_from_commits_and_ai_tools_are_no_people(world, repo):
    trailers = [
        ADA,
        "Ada Q <ada@acme.example>",
        BRUNO,
        "Claude <noreply@anthropic.com>",
        "Claude Martin <cm@acme.example>",
    ]
    repo.commit(ADA, message="Add the parser\n\n" + "\n".join(f"Co-authored-by: {each}" for each in trailers))
    repo.commit(ADA)
    world.ingest(repo)
    assert {
        each["name"]: (each["kind"], each["commits"], each["co_authored"]) for each in world.export()
    } == {
        "Ada Quill": ("person", 2, 0),
        "Bruno Okafor": ("person", 0, 1),
        "Claude": ("ai", 0, 1),
        "Claude Martin": ("person", 0, 1),
    }
    assert world.profile("Ada Quill")["ai_assisted_share"] == 50
    assert world.ask("/who-worked-on app").total_commits == 2
    assert set(world.ask("/who-knows parser").names) == {"Ada Quill", "Bruno Okafor", "Claude Martin"}


@pytest.mark.parametrize(
    ("authors", "people"),
    [
        (["Ann Lee <root@localhost>", "Bo Kim <root@localhost>"], 2),
        (
            [
                "Ann Lee <123+ann@users.noreply.github.com>",
                "A. L. <ann@users.noreply.github.com>",
                "ann2 <123+ann2@users.noreply.github.com>",
            ],
            1,
        ),
        (["Ann Lee <a@one.example>", "Lee, Ann <b@two.example>"], 1),
        (["Ann Lee <1+a@users.noreply.github.com>", "Ann Lee <2+b@users.noreply.github.com>"], 2),
        (["Ann <a@one.example>", "Ann <b@two.example>"], 2),
        (["Michał Wrona <a@one.example>", "Michal Wrona <b@two.example>"], 1),
    ],
)
def test_who_is_one_person(world, repo, authors, people):
    for author in authors:
        repo.commit(author)
    world.ingest(repo)
    assert world.ask("/who-worked-on app").total_people == people


def test_an_edited_mailmap_applies_to_old_commits_and_trailers_in_a_bare_repository(world, repo):
    old = "zed <zed@old.example>"
    repo.commit(old)
    repo.commit(BRUNO, message=f"Pair on it\n\nCo-authored-by: {old}")
    bare = world.folder / "bare.git"
    repo.git("clone", "-q", "--bare", ".", bare)
    world.ingest(bare)
    repo.commit(ADA, files={".mailmap": f"{ADA} {old}\n"})
    repo.git("push", "-q", bare, "main")
    assert world.ingest().commits == 1
    assert [(each["name"], each["commits"], each["co_authored"]) for each in world.export()] == [
        ("Ada Quill", 2, 1),
        ("Bruno Okafor", 1, 0),
    ]


@pytest.mark.both_databases
def test_damaged_commits_are_all_read(world, repo):
    parent = repo.commit(ADA)
    tree = repo.git("rev-parse", "HEAD^{tree}")
    for author, date in (
        (b"Ren\xe9 Voss <r@x.example>", b"1746900000 +0200"),
        (b" <nameless@x.example>", b"1746900001 +99999x"),
        (ADA.encode(), b"never"),
        (ADA.encode(), b"4070908800 +0000"),
    ):
        raw = b"tree %s\nparent %s\nauthor %s %s\ncommitter %s %s\n\n" % (
            tree.encode(),
            parent.encode(),
            author,
            date,
            author,
            date,
        )
        parent = repo.git("hash-object", "-t", "commit", "-w", "--stdin", "--literally", input=raw)
    repo.git("update-ref", "refs/heads/main", parent)
    world.ingest(repo)
    assert world.ask("/who-worked-on app May 2025").counts == [
        ("Ada Quill", 3),
        ("René Voss", 1),
        ("nameless", 1),
    ]


def test_a_commit_belongs_to_the_utc_month_in_which_it_landed(world, repo):
    repo.commit(ADA, "2024-07-02T10:00:00Z", written="2024-06-30T10:00:00Z")
    repo.commit(BRUNO, "2024-07-31T20:12:31-04:00")
    world.ingest(repo)
    assert [world.ask(f"/who-worked-on app {month} 2024").names for month in ("June", "July", "August")] == [
        [],
        ["Ada Quill"],
        ["Bruno Okafor"],
    ]


@pytest.mark.both_databases
def test_odd_file_names_are_kept_exactly(world, repo):
    names = ["{x}.txt", "a => b.txt", "café.py", "tab\there.c", "new\nline.c", ":colon.c"]
    repo.commit(ADA, files=names)
    world.ingest(repo)
    with world.snapshot() as snapshot:
        assert sorted(
            row.path for row in snapshot.reads.tree(snapshot.repos.all[0].history).under("")
        ) == sorted(names)
    assert world.ask('/who-worked-on app "a => b.txt"').names == ["Ada Quill"]


@pytest.mark.both_databases
def test_history_follows_renames_across_ingests(world, repo):
    repo.commit(ADA, "2025-01-10", files={"old/a.c": lines(50), "old/b.c": lines(50, "b"), "gone.c": "x\n"})
    world.ingest(repo)
    repo.move("old", "new")
    repo.commit(BRUNO, "2025-02-10", files={"new/a.c": lines(55)})
    repo.commit(CHIARA, "2025-03-10", files={"gone.c": None})
    world.ingest()
    for path in ("new/a.c", "new", "old/a.c", "old"):
        assert world.ask(f"/who-worked-on app {path}").names == ["Ada Quill", "Bruno Okafor"]
    assert "old/a.c moved to new/a.c on 10 Feb 2025" in world.ask("/who-worked-on app old/a.c").text
    assert "old moved to new on 10 Feb 2025" in world.ask("/who-worked-on app old").text
    assert "gone.c was deleted on 10 Mar 2025" in world.ask("/who-worked-on app gone.c").text


def test_a_name_used_again_after_a_move_is_another_file(world, repo):
    repo.commit(ADA, files={"a.c": lines(50)})
    repo.move("a.c", "b.c")
    repo.commit(ADA, files={})
    repo.commit(BRUNO, files={"a.c": lines(50, "other")})
    world.ingest(repo)
    assert [world.ask(f"/who-worked-on app {path}").counts for path in ("a.c", "b.c")] == [
        [("Bruno Okafor", 1)],
        [("Ada Quill", 2)],
    ]


def test_binaries_lock_files_and_vendored_code_give_no_language(world, repo):
    repo.commit(
        ADA,
        files={
            "logo.png": b"\0\1\2",
            "package-lock.json": lines(500),
            "vendor/lib.go": lines(100),
            "main.c": lines(7),
        },
    )
    world.ingest(repo)
    assert (world.profile("Ada Quill")["languages"], world.profile("Ada Quill")["lines"]) == (["C"], 607)


def test_a_submodule_says_what_it_is_and_who_keeps_it_up(world, repo):
    repo.commit(
        ADA,
        files={
            ".gitmodules": '[submodule "z"]\npath = deps/zlib\nurl = '
            "https://me:hunter2@git.example.com/zlib.git\n"
        },
    )
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},deps/zlib")
    repo.commit(BRUNO, message="Bump zlib for ZL-4471", files={})
    world.ingest(repo)
    answer = world.ask("/who-worked-on app deps/zlib")
    assert answer.counts == [("Bruno Okafor", 1)]
    assert "is a submodule of https://git.example.com/zlib.git" in answer.text
    assert world.ask("/who-knows ZL-4471").names == ["Bruno Okafor"]
    for question in ("deps/zlib in app", "path:deps repo:app"):
        advice = world.ask(f"/who-knows {question}")
        assert (advice.names, advice.people[0].strength) == (["Bruno Okafor"], "weak"), question
    assert world.profile("Bruno Okafor")["languages"] == []


def test_a_shallow_clones_boundary_is_not_credited_with_every_file(world, rocket):
    rocket.git("clone", "-q", "--depth=2", f"file://{rocket}", world.folder / "shallow")
    assert "shallow" in world.ingest(world.folder / "shallow").warnings[0].cause
    assert world.profile("Chiara Lindqvist")["lines"] == 0
    assert "History is partial" in world.ask("/who-worked-on rocket").text
    assert world.ask("/who-worked-on rocket guidance").names == []


def test_absent_blobs_cost_only_their_own_line_counts(world, repo):
    repo.commit(ADA, files={"lost.c": lines(100), "kept.c": lines(7, "kept")})
    repo.commit(BRUNO, files={"other.c": lines(3, "other")})
    blob = repo.git("rev-parse", "HEAD:lost.c")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert "line counts are missing from 1 commit" in world.ingest(repo).warnings[0].cause
    assert [each["lines"] for each in world.export()] == [7, 3]
    assert world.ask("/who-worked-on app lost.c").names == ["Ada Quill"]


def test_a_partial_clone_is_read_without_fetching(world, rocket):
    rocket.git("config", "uploadpack.allowFilter", "true")
    partial = world.folder / "partial.git"
    rocket.git("clone", "-q", "--bare", "--filter=blob:none", f"file://{rocket}", partial)
    packs = set((partial / "objects/pack").iterdir())
    assert world.ingest(partial).commits == 8
    assert set((partial / "objects/pack").iterdir()) == packs
    assert world.ask("/who-knows pump").names[0] == "Ada Quill"


def test_only_the_default_branch_counts_whatever_is_checked_out(world, repo):
    repo.commit(ADA)
    repo.git("checkout", "-qb", "feature")
    repo.commit(BRUNO)
    world.ingest(repo)
    assert world.ask("/who-worked-on app").names == ["Ada Quill"]


@pytest.mark.both_databases
def test_an_empty_repository_nothing_new_and_a_force_push(world, repo):
    assert world.ingest(repo).ok
    repo.commit(ADA)
    repo.commit(BRUNO, message="Add the widget", files="knob.c")
    assert world.ingest().commits == 2
    assert (world.ingest().unchanged, world.ingest().commits) == (1, 0)
    assert world.ask("/who-knows widget").names == ["Bruno Okafor"]
    repo.git("reset", "-q", "--hard", "HEAD~")
    repo.commit(CHIARA)
    world.ingest()
    assert [each["name"] for each in world.export()] == ["Ada Quill", "Chiara Lindqvist"]
    assert world.ask("/who-knows widget").names == []


def test_a_fork_shows_the_commit_and_a_persons_total_counts_it_once(world, rocket):
    shutil.copytree(rocket, world.folder / "fork")
    world.ingest(rocket)
    world.ingest(world.folder / "fork", repo="other/rocket")
    ada = world.profile("Ada Quill")
    assert (ada["commits"], [repo["commits"] for repo in ada["repos"]]) == (3, [3, 3])
    assert world.ask("/contributor-digest May 2025").total_commits == 3


def test_one_repository_from_two_sources_counts_once(world, rocket):
    world.ingest(rocket)
    assert "another source" in world.ingest(f"file://{rocket}", repo="ACME/Rocket").warnings[0].cause
    assert world.ask("/who-worked-on rocket").total_commits == 7


def test_page_and_git_are_never_added_for_the_same_month(world, repo):
    repo.commit(ADA, "2025-04-10", "Fix the gauge")
    repo.commit(BRUNO, "2025-06-10")
    months = {
        "2025-05": (4, 1, "Covered by git."),
        "2025-04": (2, 0, "Also covered."),
        "2024-01": (7, 2, "Before git."),
    }
    world.ingest(repo, world.write("ada.txt", page(repo="ACME/App", months=months, summary="Builds gauges.")))
    ada = world.profile("Ada Quill")
    assert (ada["commits"], ada["features"], ada["bugs"], ada["lines"]) == (8, 2, 1, 10)
    assert [(month["month"], month["commits"]) for month in ada["months"]] == [("2025-04", 1), ("2024-01", 7)]
    assert ada["summary"].startswith("Builds gauges.")
    assert "Embedded systems" in ada["skills"]
    assert world.ask("/who-worked-on app").counts == [("Ada Quill", 8), ("Bruno Okafor", 1)]


def test_no_configuration_changes_the_counts_or_runs_a_program(world, rocket, monkeypatch):
    trap = f"touch {world.folder}/ran"
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.trap.textconv", "gpg.program"):
        rocket.git("config", key, trap)
    world.write("rocket/.git/info/attributes", "* diff=trap\n")
    settings = (
        "[log]\nshowSignature = true\n[diff]\nrenames = copies\n[color]\nui = "
        "always\n[i18n]\nlogOutputEncoding = UTF-16\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(world.write("gitconfig", settings)))
    monkeypatch.setenv("GIT_DIR", "/nowhere")
    assert world.ingest(rocket).commits == 8
    assert world.profile("Ada Quill")["lines"] == 50
    assert not (world.folder / "ran").exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a repository away")
def test_a_repository_owned_by_another_user_is_read(world, rocket):
    subprocess.run(["chown", "-R", "12345", rocket], check=True)
    assert world.ingest(rocket).commits == 8
    assert world.ask("/who-worked-on acme/rocket").total_people == 4


@pytest.mark.parametrize("scheme", ["", "file://"])
def test_a_sha256_repository(world, scheme):
    repo = Repo(world.folder / "new", options=["--object-format=sha256"])
    repo.commit(ADA)
    world.ingest(f"{scheme}{repo}")
    assert world.ask("/who-worked-on new main.c").names == ["Ada Quill"]


def test_a_folder_of_repositories_follows_what_is_in_it(world):
    first, second = (Repo(world.folder / "all" / name) for name in ("first", "team/second"))
    first.commit(ADA)
    second.commit(BRUNO)
    assert world.ingest(world.folder / "all").added == 2
    first.commit(CHIARA)
    assert world.ingest(first).updated == 1
    assert world.ask("/contributor-admin sources").title == "1 source"
    shutil.rmtree(second)
    assert world.ingest().removed == ["second"]


@pytest.mark.both_databases
def test_readers_see_the_old_state_until_an_ingest_ends_and_after_one_dies(world, rocket):
    world.ingest(rocket)
    before = world.export()
    rocket.commit("Farah Nakamura <farah@acme.example>", "2025-06-01", "Add a pump filter", "engine/pump.c")
    rocket.commit(ADA, "2025-06-02", "Clean the pump filter", "engine/pump.c")
    questions = [
        "/who-worked-on rocket 2025",
        "/who-worked-on rocket engine",
        "/who-knows pump",
        "/who-should-review rocket engine/pump.c",
        "/bus-factor rocket",
        "/contributor-digest June 2025",
    ]
    answers = [world.ask(question).text for question in questions]

    def die(*_):
        fresh = world.another_copy()
        assert [fresh.ask(question).text for question in questions] == answers
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        world.ingest(progress=die)
    assert world.export() == before
    assert world.ingest().commits == 2
    assert world.ask("/who-worked-on rocket").total_commits == 9


def test_gitlabs_codeowners_is_read_from_its_own_folder(world, repo):
    repo.commit(ADA, files={".gitlab/CODEOWNERS": "[Engine] @acme/rockets/engine\n*.c\n", "pump.c": "x"})
    world.ingest(repo)
    assert "@acme/rockets/engine" in world.ask("/who-should-review app pump.c").text
    assert "Name a pull request or the files" in world.ask('/who-should-review repo:""').text


def test_the_start_of_a_login_finds_its_one_bearer(world, repo):
    for name in ("MarisabelXYZ", "Marisabed Ortiz"):
        repo.commit(f"{name} <{name[-3:]}@acme.example>")
    repo.commit("Ada <ada@acme.example>")
    repo.commit(ADA)
    world.ingest(repo)
    assert world.ask("/contributor marisa").names == ["MarisabelXYZ"]
    assert "Which is somebody else's?" in world.ask("/contributor-admin split Ada Quill").text
