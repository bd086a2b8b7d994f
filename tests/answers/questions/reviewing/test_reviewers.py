"""Reviews as evidence, and who should review."""

import pytest

from domain.git.commits import reviewers
from tests.support.forges.model import Team
from tests.support.forges.organization import merged, opened
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, RENOVATE

RAVI = "Ravi Menon <ravi@acme.example>"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Reviewed-by: Ravi Menon <ravi@acme.example> # v2", [("Ravi Menon", "ravi@acme.example")]),
        (
            'acked-by: "Menon, Ravi" <r@x.example>, Ada <a@x.example>',
            [("Menon, Ravi", "r@x.example"), ("Ada", "a@x.example")],
        ),
        ("Tested-and-Reviewed-by: Ravi Menon", [("Ravi Menon", "")]),
        ("Reviewed by:\trmenon, @aquill (earlier version)", [("rmenon", ""), ("aquill", "")]),
        ("Reviewed-by: ravi@acme.example", [("", "ravi@acme.example")]),
        ("Reviewed-by: the usual people", []),
        ("Reviewed-on: https://review.example/1\nIt was not Reviewed-by: Ada", []),
    ],
)
def test_trailers(line, expected):
    assert reviewers(f"Some prose.\n\n{line}\n") == expected


@pytest.fixture
def reviewed(world, repo):
    for day in range(1, 5):
        trailers = f"Reviewed-by: {RAVI}\nAcked-by: {RAVI}\nReviewed-by: {ADA}\nReviewed-by: {RENOVATE}"
        repo.commit(ADA, f"2025-05-0{day}", f"Tune the pump, step {day}\n\n{trailers}", "engine/pump.c")
        repo.commit(BRUNO, f"2025-05-1{day}", f"Send frame {day}\n\nReviewed-by: {CHIARA}", "radio/link.py")
    world.ingest(repo)
    return world


def test_somebody_who_only_reviews_is_a_person(reviewed):
    ravi = reviewed.profile("Ravi Menon")
    assert (ravi["commits"], ravi["reviews"], ravi["identities"][0]["email"], ravi["repos"][0]["name"]) == (
        0,
        4,
        "ravi@acme.example",
        "acme/app",
    )
    assert reviewed.profile("Ada Quill")["reviews"] == 0
    assert "4 reviews in acme/app since May 2025." in reviewed.ask("/contributor Ravi Menon").text
    assert reviewed.ask("/who-worked-on app").names == ["Ada Quill", "Bruno Okafor"]


@pytest.mark.parametrize("about", ["pump", "engine/pump.c"])
def test_reviews_stand_apart_from_commits(reviewed, about):
    reply = reviewed.ask(f"/who-knows {about}")
    assert [each[1:3] for each in reply.people] == [(4, 0), (0, 4)]
    assert "Also: Ravi Menon (reviewed 4)" in reply.text
    assert reviewed.say(f"does Ravi Menon know {about}?").title.startswith("Yes")


def test_a_digest_counts_reviews_and_nobodys_own(reviewed):
    reply = reviewed.ask("/contributor-digest May 2025")
    assert ("8 reviews." in reply.text, "Ravi" in reply.text, reply.total_people) == (True, False, 2)
    assert "Ravi Menon" in reply.names
    assert "4 reviews." in reviewed.ask("/contributor-digest path:engine May 2025").text


def test_the_files_reviewer_comes_first_and_the_author_never(reviewed):
    assert reviewed.ask("/who-should-review app engine/pump.c author:Ada Quill").names[0] == "Ravi Menon"
    assert (
        "Ravi Menon"
        not in reviewed.ask("/who-should-review app engine/pump.c author:ravi@acme.example").names
    )
    assert (
        reviewed.ask("/who-should-review app docs/new.md author:bruno@acme.example").names[0]
        == "Chiara Lindqvist"
    )
    stranger = reviewed.ask("/who-should-review app engine/pump.c author:new@acme.example")
    assert (set(stranger.names[:2]), "do not know that author" in stranger.text) == (
        {"Ada Quill", "Ravi Menon"},
        True,
    )


def test_a_change_that_spans_areas_gets_at_most_four_who_cover_it(world, repo):
    crowd = [f"Person Number{number} <p{number}@acme.example>" for number in range(6)]
    for author in crowd * 3:
        repo.commit(author, "2025-05-20", files=["engine/pump.c", "engine/valve.c"])
    repo.commit(DMITRI, "2024-12-01", files="docs/pump.md")
    world.ingest(repo)
    reply = world.ask("/who-should-review app engine/pump.c engine/valve.c docs/pump.md brand/new.c")
    assert (
        len(reply.names),
        "Dmitri Vale · covers docs" in reply.text,
        "recent work in brand" in reply.text,
    ) == (4, True, True)


def test_a_review_counts_once_whichever_way_it_came(company, acme):
    shas = [
        acme.rocket.commit(ADA, "2025-05-31", f"Part {at}\n\nReviewed-by: {RAVI}", "engine/pump.c")
        for at in (1, 2)
    ]
    pull = merged(
        acme.named("rocket"),
        20,
        "Two parts",
        acme.ada,
        shas,
        [acme.ravi, acme.ravi, acme.ada, None],
        "2025-06-11",
    )
    pull.reviews += [(acme.user("checker", is_bot=True), "APPROVED"), (acme.bruno, "PENDING")]
    company.ingest()
    assert {each["name"]: each["reviews"] for each in company.export() if each["reviews"]} == {
        "Ada Quill": 1,
        "Bruno Okafor": 1,
        "Hedda Nyx": 1,
        "Ravi Menon": 3,
    }
    by_month = [
        company.ask(f"/contributor-digest rocket {month}").result.reviews
        for month in ("May 2025", "June 2025")
    ]
    assert (by_month, company.ask("/who-knows engine/pump.c in rocket").people[-1].reviews) == ([1, 1], 1)


def test_a_pull_request_says_who_is_asked_and_which_owners_are_missing(company, acme):
    acme.acme.teams.append(Team("radio", [acme.bruno, acme.olga]))
    acme.rocket.commit(
        ADA,
        "2025-06-01",
        files={".github/CODEOWNERS": "engine/ @acme/propulsion\ntelemetry/ @acme/radio\nguidance/ @clind\n"},
    )
    company.ingest()
    files = ["engine/valve.c", "telemetry/radio.py", "guidance/imu.c"]
    opened(
        acme.named("rocket"),
        30,
        "Newer than the last refresh",
        acme.chiara,
        files,
        asked=[acme.ravi],
        reviews=[(acme.ada, "APPROVED")],
    )
    for typed in (f"{acme.url}/acme/rocket/pull/30/files", "rocket 30", "rocket#30", "PR 30 in rocket"):
        reply = company.members.command(f"/who-should-review {typed}", "UADA")
        assert "Newer than the last refresh" in reply.text, typed
    reply = company.ask("/who-should-review rocket#30")
    assert sorted(reply.names) == ["Ada Quill", "Bruno Okafor", "Ravi Menon"]
    assert [
        each
        for each in ("Already asked: Ravi Menon", "Approved by: Ada Quill", "1 open request")
        if each not in reply.text
    ] == []
    assert [
        (each.owner, [one.name for one in each.teammates]) for each in reply.result.owners if each.is_missing
    ] == [("@acme/radio", ["Bruno Okafor", "Olga Ferrand"])]


def test_the_forge_is_not_asked_about_a_hidden_repository_and_may_be_down(company, acme):
    acme.queries.clear()
    assert (
        "No commit is known"
        in company.members.command(f"/who-should-review {acme.url}/acme/skunkworks/pull/78").text
    )
    assert acme.queries == []
    acme.is_down = True
    assert "Already asked: Bruno Okafor" in company.members.command("/who-should-review rocket#13").text


def test_a_change_names_its_reviewers_unless_they_are_forgotten(reviewed, repo):
    question = f"who reviewed {repo.git('rev-parse', 'HEAD~')[:12]}?"
    assert "Reviewed by: Ravi Menon\n" in reviewed.say(question).text
    reviewed.ask("/contributor-admin forget Ravi Menon confirm")
    assert "Reviewed by" not in reviewed.say(question).text


def test_a_pull_request_names_its_reviewers(company):
    assert "Reviewed by: Ravi Menon\n" in company.say("who approved rocket#12?").text
