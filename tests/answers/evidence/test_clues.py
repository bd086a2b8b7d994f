"""Errors, traces, names and references lead to files and commits, and those to people."""

import shutil

import pytest

from tests.support.repos import ADA, BRUNO, CHIARA, Repo

TRACES = {
    "harbor/berths.py": (
        "Traceback (most recent call last):\n"
        '  File "/home/kim/harbor/src/crane.c", line 2, in main\n'
        '  File "/opt/venv/lib/python3.12/site-packages/harbor/berths.py", line 6, in assign_berth\n'
        '  File "/usr/lib/python3.12/json/decoder.py", line 337, in decode\n'
        "ValueError: oops"
    ),
    "src/crane.c": (
        "#0 0x55d1 in hoist_container C:\\kim\\harbor\\src\\crane.c:6:5\n#1 0x55d2 in main src/foghorn.c:3"
    ),
    "src/foghorn.c": "In file included from src/crane.c:1:\nsrc/foghorn.c:4:10: error: expected ';'",
    "cmake/ports.cmake": "CMake Error at cmake/ports.cmake:3 (message):\n  No such port",
    "web/src/tides.js": (
        "TypeError: x is undefined\n    at run (/app/node_modules/other/index.js:1:2)\n"
        "    at tide (/app/web/src/tides.js:4:11)"
    ),
    "gate/src/main/java/com/acme/gate/Barrier.java": (
        "java.lang.IllegalStateException\n\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n"
        "\tat com.acme.gate.Barrier.lift(Barrier.java:7)"
    ),
    "pilot/route.go": "goroutine 1 [running]:\nmain.route()\n\t/home/kim/h/pilot/route.go:9 +0x1d",
    "tug/src/tow.rs": "thread 'main' panicked at tug/src/tow.rs:5:9:\nrope too short",
}


@pytest.fixture
def ask(world, harbor):
    world.ingest(harbor)
    return world.say


def paths(answer):
    return [place.path for place in answer.places]


def test_a_trace_leads_to_its_innermost_known_frame_with_or_without_its_line_breaks(ask):
    for path, trace in TRACES.items():
        for text in (trace, " ".join(trace.split()), f"any idea who can help? ```{trace}``` thanks"):
            assert paths(ask(text))[0] == path, text
    assert paths(ask(TRACES["harbor/berths.py"])) == ["harbor/berths.py", "src/crane.c"]


def test_an_error_with_values_filled_in_leads_to_the_file_that_raises_it(ask):
    answer = ask(
        "hi all, I get Cannot hoist 80 tonnes with crane 'east-2', the cable would snap - who do I ask?"
    )
    assert (paths(answer), sorted(answer.names)) == (["src/crane.c"], ["Ada Quill", "Chiara Lindqvist"])
    assert "Where: acme/harbor" in answer.text
    answer = ask("ValueError: No berth is deep enough for Ever Bright at low tide")
    assert (paths(answer), answer.names) == (["harbor/berths.py"], ["Bruno Okafor"])


def test_names_and_lines_lead_to_whoever_wrote_them(ask):
    link = "https://github.example.com/acme/harbor/blob/main/src/crane.c"
    for first, questions in (
        ("Ada Quill", ["who wrote hoist_container()", "src/crane.c:6", f"who knows {link}#L4-L8"]),
        ("Chiara Lindqvist", ["who wrote park_crane?", "who wrote src/crane.c:14", f"{link}#L13-L15"]),
    ):
        for question in questions:
            answer = ask(question)
            assert (paths(answer)[0], answer.names[0]) == ("src/crane.c", first), question
            assert "angle" not in answer.text
            assert "tonnes" not in answer.text


def test_without_the_repository_at_hand_the_reply_says_that_it_goes_by_the_file(ask, harbor):
    shutil.rmtree(harbor.path)
    answer = ask("who wrote hoist_container()")
    assert (paths(answer), sorted(answer.names)) == (["src/crane.c"], ["Ada Quill", "Chiara Lindqvist"])
    assert "goes by the whole file" in answer.text


def test_a_change_gives_its_author_first_and_then_who_else_knows_the_place(ask, harbor):
    for question in (
        f"what is {harbor.hashes['crane'][:9]}",
        "who worked on PR #11?",
        "https://github.example.com/acme/harbor/pull/11/files",
    ):
        answer = ask(question)
        assert (answer.names, paths(answer)) == (["Ada Quill", "Chiara Lindqvist"], ["src/crane.c"]), question
        assert "Add the crane" in answer.text
        assert "10 Jan 2025" in answer.text
    assert ask("who fixed PORT-4711?").names == ["Bruno Okafor"]
    assert [ask(text).status for text in ("#999", "who wrote commit 0a1b2c3d4")] == ["not_found"] * 2
    answer = ask("who knows the foghorn, as in #999?")
    assert ("Dmitri Vale" in answer.names, "I have no change #999" in answer.text) == (True, True)


def test_a_folder_that_looks_like_a_repository_is_the_folder(world, repo):
    repo.commit(CHIARA, files="acme/billing/invoice.py")
    world.ingest(repo)
    for question in ("/who-worked-on acme/billing", "who knows acme/billing"):
        assert world.say(question).names == ["Chiara Lindqvist"]


def test_a_repository_named_in_the_text_keeps_others_out(world, harbor, repo):
    repo.commit(BRUNO, message="Paint the crane")
    elsewhere = Repo(world.folder / "docks", origin="https://github.example.com/other/docks.git")
    elsewhere.commit(CHIARA, message="Oil the winch", files="winch.c")
    elsewhere.commit(ADA, message="Oil the crane")
    world.ingest(harbor, repo, elsewhere)
    assert world.say("who knows about the crane in docks?").names == ["Ada Quill"]
    assert world.say("who knows about the winch in harbor?").names == []
    assert world.say("winch in other/*").names == ["Chiara Lindqvist"]
    assert world.say("winch in acme/*").names == world.say("winch in nobody/*").names == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hoist_contianer()", "hoist_container"),
        ("hoist_containers()", "hoist_container"),
        ("asign_berth", "assign_berth"),
        ("parkCrane()", "park_crane"),
    ],
)
def test_a_mistyped_name_is_mended_and_the_reply_says_so(ask, typed, meant):
    for question in ("who wrote {}", "who last changed {}?"):
        answer = ask(question.format(typed))
        assert answer.names == ask(question.format(meant)).names != []
        assert f"Taking “{typed.rstrip('()')}” to mean {meant}." in answer.text


def test_a_name_is_not_mended_if_it_is_used_or_differs_in_a_number_or_fits_several(world, repo):
    defined = ("load_ship", "open_gate2", "lift_gate", "lift_gale", "web_socket")
    source = "".join(f"def {name}():\n    load_shop()\n\n\n" for name in defined)
    repo.commit(BRUNO, files={"port.py": source})
    world.ingest(repo)
    assert "to mean load_ship." in world.say("who wrote load_shpi()").text
    for typed in ("load_shop()", "open_gate3()", "lift_gaze()", "WebSocket"):
        assert "to mean" not in world.say(f"who wrote {typed}").text, typed


def test_a_name_is_not_mended_to_that_of_somebody_who_opted_out(bot, repo):
    repo.commit(ADA)
    repo.commit(BRUNO, files={"thanks.py": "def ada_quill():\n    pass\n"})
    bot.ingest(repo)
    bot.work()
    assert "ada_quill" in bot.say("who wrote ada_qiull()").text
    bot.members.command("/contributor opt-out", "UADA")
    assert "quill" not in bot.say("who wrote ada_qiull()").text
