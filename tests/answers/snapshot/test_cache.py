"""An ingest of one repository keeps what has been worked out about the others."""

import pytest

from answers.questions import counting
from tests.support.repos import ADA

NEWCOMER = "Nadia Frost <nadia@acme.example>"


@pytest.fixture
def counted(world, rocket, repo, monkeypatch):
    """The repositories that have been counted anew since `rocket` was asked about."""
    repo.commit(ADA)
    world.ingest(rocket, repo)
    world.ask("/who-worked-on rocket")
    names, count = [], counting._tally
    monkeypatch.setattr(counting, "_tally", lambda *given: names.append(given[1].name) or count(*given))
    return names


def test_a_newcomer_elsewhere_changes_nothing_here(world, repo, counted):
    before = world.ask("/who-worked-on rocket").text
    repo.commit(NEWCOMER)
    world.ingest(repo)
    assert (world.ask("/who-worked-on rocket").text, counted) == (before, [])
    assert world.ask("/contributor Nadia").names == ["Nadia Frost"]


def test_a_change_to_somebody_here_is_seen_at_once(world, repo, counted):
    repo.commit(NEWCOMER)
    world.ingest(repo)
    world.ask("/contributor-admin merge Ada Quill and Bruno Okafor")
    assert not {"Ada Quill", "Bruno Okafor"} <= set(world.ask("/who-worked-on rocket").names)
    assert counted == ["acme/rocket"]
