"""Blame takes shortcuts through a history, and must still say what git says."""

import random
from collections import Counter

import pytest

from tests.support.repos import ADA, BRUNO


def edit(repo, rng, name, places):
    lines = (repo.path / name).read_text().splitlines(keepends=True)
    lines[rng.choice(places)] = f"changed {rng.random()}\n"
    repo.commit(rng.choice((ADA, BRUNO)), files={name: "".join(lines)})
    repo.commit(files=f"other{places[0]}.c")


@pytest.mark.parametrize("seed", range(2))
def test_across_merges_and_a_rename(world, repo, seed):
    rng, name = random.Random(seed), "old.c"
    repo.commit(files={name: "".join(f"the line numbered {number}\n" for number in range(40))})
    for number in range(3):
        repo.git("checkout", "-qb", f"side{number}")
        for branch, places in ((f"side{number}", range(15)), ("main", range(25, 40))) * 2:
            repo.git("checkout", "-q", branch)
            edit(repo, rng, name, places)
        repo.git("merge", "-q", "--no-edit", f"side{number}")
        if number == 1:
            repo.move(name, name := "new.c")
            repo.commit(files=[])
    repo.commit(files="last.c")
    world.ingest(repo)
    expected = Counter(line[:40] for line in repo.git("blame", "-l", "--root", name).splitlines())
    with world.snapshot() as snapshot:
        found = snapshot.reads.blame(snapshot.repos.histories[0], name, (1, 40))
    assert {commit.sha: count for commit, count in found.items()} == expected


def test_once_the_time_for_git_is_spent_the_answer_goes_by_the_whole_file(world, rocket, monkeypatch):
    world.ingest(rocket)
    question, apology = "/who-knows engine/pump.c:1", "could not run git blame"
    assert apology not in world.ask(question).text
    monkeypatch.setattr("answers.snapshot.reads._SECONDS_FOR_GIT", 0)
    answer = world.ask(question)
    assert (answer.names[0], apology in answer.text) == ("Ada Quill", True)
