"""`/who-knows`, `/who-should-review` and `/bus-factor`."""

import pytest

from commands.replies.reply import TextRun
from domain.truck_factor import authors_of, key_people
from tests.support.pages import page
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, RENOVATE, lines


def marked(answer):
    bullets = [bullet for section in answer.sections for bullet in section.bullets]
    return {span.text for bullet in bullets for span in bullet if isinstance(span, TextRun) and span.bold}


def test_c_cpp_and_csharp_are_three_topics_and_java_is_not_javascript(world):
    speakers = {
        "C": "Ada Quill",
        "C++": "Bruno Okafor",
        "C#": "Chiara Lindqvist",
        "Java": "Dmitri Vale",
        "JavaScript": "Emeka Strand",
    }
    world.ingest(
        *(world.write(f"{name}.txt", page(name, languages=[language])) for language, name in speakers.items())
    )
    assert {language: world.ask(f"/who-knows {language.lower()}").names for language in speakers} == {
        language: [name] for language, name in speakers.items()
    }


def test_matching_words_are_quoted_from_the_month_that_has_them(world):
    months = {
        "2025-05": (1, 0, "Tidied up. Enabled gfx1151 in the hipBLASLt builds."),
        "2025-04": (1, 0, "Wrote HIP docs."),
    }
    world.ingest(
        world.write("a.txt", page(months=months)), world.write("b.txt", page("Bo Kim", skills=["HIP"]))
    )
    answer = world.ask("/who-knows hipBLASLt show:reasons")
    assert (answer.names, marked(answer)) == (["Ada Quill"], {"hipBLASLt"})
    assert "“Enabled gfx1151 in the hipBLASLt builds.” (May 2025)" in answer.text
    assert [
        world.ask(f"/who-knows {text}").names for text in ("gfx1151", "gfx1150", "gfx1151 April 2025")
    ] == [["Ada Quill"], [], []]


def test_case_styles_plurals_and_typos(world, repo):
    repo.commit(ADA, message="Speed up fetch_sources with a socketPool")
    repo.commit(BRUNO, message="Unrelated", files="docs/guide.md")
    world.ingest(repo)
    for topic in (
        "fetchSources",
        "fetch source",
        "socket_pool",
        "sockets",
        "sokcet",
        '"speed up" and (*',
    ):
        assert world.ask(f"/who-knows {topic}").names == ["Ada Quill"], topic
    assert "Taking “sokcet” to mean" in world.ask("/who-knows sokcet").text
    assert world.ask("/who-knows markdown").names == ["Bruno Okafor"]


def test_evidence_is_linked_and_thin_evidence_is_called_weak(world, rocket):
    world.ingest(rocket)
    answer = world.ask("/who-knows pump in rocket show:reasons")
    assert answer.counts == [("Ada Quill", 3), ("Chiara Lindqvist", 1)]
    assert [each.strength for each in answer.people] == ["strong", "weak"]
    links = [span.url for span in answer.sections[1].bullets[0] if isinstance(span, TextRun) and span.url]
    assert links == [f"https://github.example.com/acme/rocket/commit/{rocket.git('rev-parse', 'HEAD~')}"]


def test_in_names_a_repository_only_when_there_is_one(world, repo):
    repo.commit(ADA, message="Build in docker")
    world.ingest(repo)
    assert [world.ask(f"/who-knows {text}").subject for text in ("build in docker", "build in app")] == [
        "build in docker",
        "build",
    ]


@pytest.mark.parametrize("year", [2025, 2015], ids=["active", "dormant"])
def test_recent_work_beats_more_work_long_ago(world, repo, year):
    for _ in range(50):
        repo.commit(DMITRI, f"{year - 3}-05-10", "Work on the parser", "parser.c")
    for _ in range(5):
        repo.commit(ADA, f"{year}-05-10", "Work on the parser", "parser.c")
    world.ingest(repo)
    for question in ("/who-knows parser", "/who-knows parser.c in app"):
        answer = world.ask(question)
        assert answer.names == ["Ada Quill", "Dmitri Vale"]
        assert f"Dmitri Vale (until May {year - 3})" in answer.text
    assert world.ask("/who-should-review app parser.c").names == ["Ada Quill"]


def test_mass_edits_and_ignored_revisions_make_nobody_an_expert(world, repo):
    files = {f"lib/{number}.c": lines(20) for number in range(40)}
    repo.commit(ADA, "2025-01-10", "Add the library", files)
    repo.commit(
        BRUNO,
        "2025-05-10",
        "Update the library's header",
        {name: "/* c */\n" + text for name, text in files.items()},
    )
    reformat = repo.commit(CHIARA, "2025-05-11", "Reformat the library", {"lib/1.c": lines(200, "new")})
    world.ingest(repo)
    repo.commit(ADA, "2025-05-12", files={".git-blame-ignore-revs": f"# Formatting\n{reformat}\n"})
    world.ingest()
    for question in (
        "/who-knows library",
        "/who-knows lib/1.c in app",
        "/who-should-review app lib/1.c",
        "/bus-factor app",
    ):
        assert world.ask(question).names[0] == "Ada Quill", question
    assert world.ask("/who-worked-on app lib/1.c").total_people == 3


def test_reviewers_fill_the_limit_and_say_who_covers_what(world, rocket):
    world.ingest(rocket)
    answer = world.ask(
        "/who-should-review rocket\n M engine/pump.c\n M telemetry/radio.py,\n?? engine/pump2.c"
    )
    assert set(answer.names[:2]) == {"Ada Quill", "Bruno Okafor"}
    assert answer.title == "Who should review 3 files in acme/rocket"
    assert "Made both changes to telemetry/radio.py" in answer.text
    assert "“engine/pump2.c” is new" in answer.text
    assert world.ask("/who-should-review rocket telemetry/new/link.py").names[0] == "Bruno Okafor"
    assert len(world.ask("/who-should-review telemetry/radio.py").names) == 3


def test_code_owners_stand_beside_the_reviewers(world, rocket):
    owners = (
        "* @nobody\n/guidance/ @acme/pilots\n/guidance/ dmitri@acme.example @acme/nav\n*.py "
        "bruno@acme.example\n"
    )
    rocket.commit(ADA, "2025-06-01", files={".github/CODEOWNERS": owners})
    world.ingest(rocket)
    listed = world.ask("/who-should-review rocket guidance/imu.c").sections[-1].bullets
    assert listed == [["Dmitri Vale: no recent work here, none since February 2022"], ["@acme/nav (a team)"]]
    assert world.ask("/who-should-review rocket telemetry/radio.py").sections[-1].bullets == [
        ["Bruno Okafor"]
    ]


def test_degree_of_authorship_follows_the_paper():
    # 3.293 + 1.098 - 0.321 ln 3 = 4.04 for the creator, and 3.293 + 0.164 * 2 = 3.62 for the other.
    assert authors_of({"creator": 0, "other": 2}, "creator") == {"creator", "other"}
    assert authors_of({"creator": 0, "other": 30}, "creator") == {"other"}
    assert authors_of({"creator": 9, "other": 1}, "creator") == {"creator"}
    assert key_people([{"a"}, {"a"}, {"b"}, {"c"}], str) == [("a", 2), ("b", 1)]
    assert key_people([{"a"}, {"a"}, {"a"}, {"c"}], str) == [("a", 3)]


def test_bus_factor_names_thin_folders_and_who_could_learn_them(world, rocket):
    rocket.commit(CHIARA, "2025-05-13", "Log the pump speed", "engine/pump.c")
    world.ingest(rocket)
    answer = world.ask("/bus-factor rocket")
    assert (answer.names, answer.total_people) == (["Ada Quill", "Dmitri Vale"], 2)
    assert "no active main author\n  • guidance · 3 of 3 files" in answer.text
    assert (
        "engine · 3 of 3 files rest on Ada Quill alone. Best placed to learn it: Chiara Lindqvist"
        in answer.text
    )
    assert world.ask("/bus-factor rocket telemetry").names == ["Bruno Okafor"]


def test_nothing_to_measure(world, repo):
    repo.commit(ADA, files="vendor/lib.c")
    repo.commit(RENOVATE, files="deps/pins.py")
    world.ingest(repo, world.write("a.txt", page()))
    for path in ("vendor", "deps"):
        assert (
            "Nothing to measure: it has no file that a person wrote"
            in world.ask(f"/bus-factor app {path}").text
        )
    assert "no git history" in world.ask("/bus-factor acme/rocket").text


def test_an_old_pages_skill_does_not_outrank_recent_work(world, repo):
    for day in ("01", "05", "09"):
        repo.commit(BRUNO, f"2025-05-{day}", "Improve the CMake build", "CMakeLists.txt")
    months = {"2024-01": (57, 1, "Did other things.")}
    world.ingest(repo, world.write("a.txt", page(repo="other/probe", months=months, skills=["CMake"])))
    assert world.ask("/who-knows cmake").names == ["Bruno Okafor", "Ada Quill"]


def test_a_reviewers_mistyped_file_is_mended_and_an_unknown_folder_is_named(world, rocket):
    world.ingest(rocket)
    assert "to mean engine/igniter.c" in world.ask("/who-should-review rocket engine/ignitre.c").text
    assert "is new, folder and all" in world.ask("/who-should-review rocket nope/nope.py").text
