"""Which changes are worth a look when something has broken."""

import pytest

from commands.replies.data import answer_data
from domain.git.versions import releases_around, tags_meant
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, RENOVATE

PARSER = "def read_header(data):\n    size = {}\n    return size\n\n\ndef read_body(data):\n    return {}\n"


@pytest.fixture
def ask(world, repo):
    repo.commit(ADA, "2025-01-10", "Add uploads", {"upload.py": "send\n", "parser.py": PARSER.format(1, 1)})
    repo.git("tag", "app-3.1.0")
    repo.commit(BRUNO, "2025-02-10", f"Stream uploads in chunks\n\nReviewed-by: {ADA}", "upload.py")
    repo.commit(CHIARA, "2025-02-11", "Restyle the login page", "login.css")
    repo.commit(RENOVATE, "2025-02-12", "Bump urllib3 from 1.26.0 to 2.0.0", "requirements.txt")
    repo.git("tag", "app-3.2.0")
    repo.commit(DMITRI, "2025-05-10", "Tidy up", {"parser.py": PARSER.format(2, 1)})
    repo.commit(
        CHIARA, "2025-05-12", "Make the parser read headers faster", {"parser.py": PARSER.format(2, 2)}
    )
    repo.commit(ADA, "2025-05-20", "Retry uploads", "upload.py")
    world.ingest(repo)
    return world.say


def subjects(reply):
    return [each.subject for each in answer_data(reply).evidence]


@pytest.mark.both_databases
def test_the_window_is_read_from_versions_or_dates_and_is_otherwise_the_latest_weeks(ask):
    for question in (
        "uploads broke between v3.1 and v3.2",
        "uploads hang since 3.2",
        "who broke uploads in February?",
        "/who-worked-on uploads show:suspects 3.1..3.2",
    ):
        reply = ask(question)
        assert (subjects(reply)[0], reply.names[0]) == ("Stream uploads in chunks", "Bruno Okafor"), question
        assert "Reviewed by Ada Quill. First in app-3.2.0" in reply.text
        assert (reply.places[0].path, "Restyle" in reply.text) == ("upload.py", False)
    latest = ask("who broke uploads?")
    assert (subjects(latest), latest.title[:20]) == (["Retry uploads"], "Changes worth a look")


def test_changes_to_a_traces_lines_come_first(ask):
    reply = ask(
        'who broke this?\n```File "/srv/app/parser.py", line 2, in read_header\nValueError: bad headers```'
    )
    assert subjects(reply) == ["Tidy up", "Make the parser read headers faster"]
    assert "changed a line of the trace in parser.py" in reply.text


def test_a_bump_of_a_named_dependency_is_a_suspect_and_its_bot_is_no_person(ask):
    reply = ask("uploads fail in urllib3 between 3.1 and 3.2")
    assert sorted(subjects(reply)) == ["Bump urllib3 from 1.26.0 to 2.0.0", "Stream uploads in chunks"]
    assert reply.names == ["Bruno Okafor"]


def test_a_version_that_is_no_tag_leaves_a_question_for_advice(ask):
    assert ask("uploads fail since python 3.12").result.confidence is not None
    assert ask("uploads fail since 9.9").result.confidence is not None
    assert ask("/who-worked-on uploads show:suspects 3.1..9.9").status == "not_found"


def test_a_change_by_somebody_who_is_forgotten_is_counted_and_not_shown(ask):
    assert "Stream uploads" in ask("uploads broke between v3.1 and v3.2").text
    ask("/contributor-admin forget Bruno Okafor confirm")
    text = ask("uploads broke between v3.1 and v3.2").text
    assert ("1 change by somebody who is not named" in text, "Stream" in text, "Bruno" in text) == (
        True,
        False,
        False,
    )


def test_versions_are_matched_to_tags_forgivingly():
    tags = ["pump-1.51.2", "pump-1.52.0", "pump-1.52.1", "pump-util-1.52.0", "pump-1.53.0-rc1", "curl-8_10_0"]
    meant = {
        typed: tags_meant(typed, tags, "pump")
        for typed in ("1.52", "v1.52.1", "pump-util-1.52", "8.10", "1.5")
    }
    assert list(meant.values()) == [
        ["pump-1.52.0"],
        ["pump-1.52.1"],
        ["pump-util-1.52.0"],
        ["curl-8_10_0"],
        [],
    ]
    assert releases_around("pump-1.52.0", tags) == ("pump-1.51.2", "pump-1.52.1")
