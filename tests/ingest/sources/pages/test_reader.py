import io
import json
import zipfile

import pytest

from domain.pages.model import MAX_PAGE_BYTES
from ingest import discovery
from ingest.sources.pages import reader
from storage import pages
from tests.support.pages import page

MAY = {"2025-05": (3, 1, "Reworked the fuel gauge.")}
JUNE = {"2025-06": (2, 0, "Tuned the igniter."), **MAY}


def counts(report):
    return report.added, report.updated, report.unchanged, len(report.refused)


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.both_databases
def test_the_real_pages_export_their_expected_values(world, shared_pages):
    assert counts(world.ingest(shared_pages)) == (5, 0, 0, 0)
    for expected in json.loads((shared_pages.parent / "pages-expected.json").read_text()).values():
        got = world.profile(expected["name"])
        [repo] = got["repos"]
        got |= {"repo": repo["name"], "first": repo["first"], "last": repo["last"]}
        got |= {key: sorted(item.casefold() for item in got[key]) for key in ("languages", "skills")}
        got["months"] = [
            {key: month[key] for key in ("month", "commits", "features")} for month in got["months"]
        ]
        assert {key: got[key] for key in expected} == expected


def test_ingesting_again_changes_nothing_however_the_page_was_saved_again(world):
    file = world.write("pages/ada.txt", page())
    world.ingest(file.parent)
    before = world.export()
    assert counts(world.ingest(file.parent)) == (0, 0, 1, 0)
    file.write_bytes(page().replace("\n", "\r\n").encode("utf-16"))
    assert counts(world.ingest(file.parent)) == (0, 0, 1, 0)
    assert counts(world.ingest(file)) == (0, 0, 1, 0)
    assert world.export() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (bytes(range(256)) * 9, "binary"),
        (page()[:400], "cut off"),
        ("x" * (MAX_PAGE_BYTES + 1), "2 MB"),
    ],
    ids=["empty", "binary", "cut off", "oversized"],
)
def test_a_bad_page_is_refused_by_name_and_cause_and_the_rest_go_in(world, content, cause):
    world.write("pages/ada.txt", page())
    report = world.ingest(world.write("pages/bad.txt", content).parent)
    [refusal] = report.refused
    assert (report.added, refusal.name) == (1, "bad.txt")
    assert cause in refusal.cause


def test_strays_are_skipped_and_counted_in_folders_and_archives(world):
    strays = {
        ".DS_Store": b"\0",
        "__MACOSX/._ada.txt": b"\0",
        "photo.png": b"\x89PNG\0",
        "README.md": b"Pages",
    }
    for name, content in strays.items():
        world.write(f"pages/{name}", content)
    report = world.ingest(world.write("pages/more.zip", zipped({**strays, "deep/ada.txt": page()})).parent)
    assert (report.added, report.skipped, report.ok) == (1, 8, True)


def test_a_name_that_climbs_out_of_an_archive_writes_nothing(world):
    assert world.ingest(world.write("in/a.zip", zipped({"../../out.txt": page()}))).added == 1
    assert not list(world.folder.parent.rglob("out.txt"))


@pytest.mark.parametrize(("limit", "cause"), [("MAX_ARCHIVE_FILES", "files"), ("MAX_ARCHIVE_BYTES", "MB")])
def test_an_archive_past_a_limit_is_refused_whole(world, monkeypatch, limit, cause):
    archive = world.write("a.zip", zipped({"a.txt": page(), "b.txt": "0" * 100_000}))
    monkeypatch.setattr(discovery, limit, 1 if cause == "files" else 50_000)
    [refusal] = world.ingest(archive).refused
    assert "limit" in refusal.cause
    assert cause in refusal.cause
    assert world.export() == []


@pytest.mark.parametrize("order", [(MAY, JUNE), (JUNE, MAY)])
@pytest.mark.parametrize("second_name", ["a.txt", "b.txt"])
@pytest.mark.both_databases
def test_the_page_with_later_activity_wins(world, order, second_name):
    world.ingest(world.write("a.txt", page(months=order[0])))
    report = world.ingest(world.write(second_name, page(months=order[1])))
    assert counts(report) == ((0, 1, 0, 0) if order[1] is JUNE else (0, 0, 1, 0))
    assert world.profile("Ada Quill")["commits"] == 5


def test_pages_for_different_repositories_make_one_profile(world):
    world.ingest(world.write("a.txt", page()), world.write("b.txt", page(repo="other/lander", months=JUNE)))
    [profile] = world.export()
    assert (profile["commits"], profile["active_months"]) == (8, 2)
    assert [(repo["name"], repo["commits"]) for repo in profile["repos"]] == [
        ("other/lander", 5),
        ("acme/rocket", 3),
    ]


def test_a_month_that_names_no_repository_belongs_to_the_person_alone(world):
    months = {
        "2025-05": (3, 1, "Work in acme/rocket."),
        "2025-04": (2, 0, "Work in acme/lander."),
        "2025-03": (7, 0, "Tidied up."),
    }
    world.ingest(world.write("a.txt", page(months=months, more_repos=["acme/lander"])))
    assert world.profile("Ada Quill")["commits"] == 12
    assert world.ask("/who-worked-on lander").counts == [("Ada Quill", 2)]
    assert world.ask("/contributor-digest March 2025").total_commits == 7
    assert world.ask("/contributor-digest lander March 2025").total_commits == 0


@pytest.fixture
def folder(world):
    world.write("pages/ada.txt", page())
    folder = world.write("pages/bruno.txt", page("Bruno Okafor")).parent
    world.ingest(folder)
    return folder


def test_a_page_that_became_unreadable_keeps_its_profile(world, folder):
    (folder / "ada.txt").write_text("")
    report = world.ingest()
    assert ([each.name for each in report.refused], report.removed, len(world.export())) == (
        ["ada.txt"],
        [],
        2,
    )


@pytest.mark.both_databases
def test_a_deleted_page_is_removed_and_named(world, folder):
    (folder / "ada.txt").unlink()
    assert world.ingest().removed == ["ada.txt"]
    assert [each["name"] for each in world.export()] == ["Bruno Okafor"]
    assert world.ask("/who-knows gauge").names == ["Bruno Okafor"]


@pytest.mark.parametrize("vanished", [False, True])
def test_a_folder_that_is_empty_or_gone_removes_nothing_and_answers_say_how_old_they_are(
    world, folder, vanished
):
    for file in folder.iterdir():
        file.unlink()
    folder.rmdir() if vanished else (folder / ".DS_Store").touch()
    world.clock.set("2025-06-25T12:00")
    report = world.ingest()
    assert ([each.name for each in report.failed], report.removed, len(world.export())) == (
        [str(folder)],
        [],
        2,
    )
    assert "its data is from 15 Jun 2025 (10 days old)" in world.ask("/who-worked-on rocket").text


def test_a_damaged_archive_keeps_its_pages(world, folder):
    archive = world.write("pages/more.zip", zipped({"c.txt": page("Chiara Lindqvist")}))
    world.ingest()
    archive.write_bytes(archive.read_bytes()[:50])
    assert [each.name for each in world.ingest().refused] == ["more.zip"]
    assert len(world.export()) == 3


def test_a_mistyped_source_is_not_kept(world):
    assert "no such file" in world.ingest(world.folder / "pagse").failed[0].cause
    assert world.ask("/contributor-admin sources").title == "No sources yet"


def test_a_better_parser_reads_the_stored_text_again(world, folder, monkeypatch):
    (folder / "ada.txt").write_text("")
    monkeypatch.setattr(reader, "PARSER_VERSION", 99)
    world.ingest()
    with world.database.read() as connection:
        assert [row.parser_version for row in pages.page_rows(connection, live=True)] == [99, 99]


def test_many_pages_are_read_in_other_processes_with_the_same_result(world, monkeypatch):
    monkeypatch.setattr(reader, "PARALLEL_FROM", 2)
    world.write("pages/bad.txt", page()[:400])
    world.write("pages/bruno.txt", page("Bruno Okafor"))
    report = world.ingest(world.write("pages/ada.txt", page()).parent)
    assert counts(report) == (2, 0, 0, 1)
    assert world.ask("/who-knows gauge").names == ["Ada Quill", "Bruno Okafor"]
