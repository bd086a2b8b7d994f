"""A long report on a very large history leaves out its commonest words, and no others."""

from answers.evidence import gathering
from tests.support.repos import ADA, BRUNO

FILLER = " ".join(f"word{letter}{other}" for letter in "bcdfghk" for other in "bcdfgh")


def test_a_report_keeps_its_rare_words(world, repo, monkeypatch):
    for number in range(8):
        repo.commit(ADA, message=f"Tune the engine {number}", files="engine.c")
    repo.commit(BRUNO, message="Oil the capstan", files={"deck.c": "// The capstan turns the capstan.\n"})
    world.ingest(repo)
    left_out, too_common = [], gathering._too_common
    monkeypatch.setattr(gathering, "_MOST_COMMIT_POSTINGS", 5)
    monkeypatch.setattr(
        gathering, "_too_common", lambda *given: left_out.append(too_common(*given)) or left_out[-1]
    )
    assert world.say("who knows the engine").names[0] == "Ada Quill"
    assert left_out == []
    with world.snapshot() as snapshot:
        report = gathering.Message.of(f"The engine stalls\nIt began with the capstan. {FILLER}")
        [(_, evidence)] = gathering.gather(snapshot, report, gathering.Search())
        commits = snapshot.reads.commits_by_id([each.id for each in evidence.commits]).values()
    assert (left_out, [each.subject for each in commits]) == ([["engin"]], ["Oil the capstan"])
