"""After `forget`, no table holds the person, in whatever text they came."""

import random

import pytest
from sqlalchemy import select

from storage.database import StoreError
from storage.search import documents
from storage.tables import metadata
from tests.support.command_line import run
from tests.support.forges.model import Team
from tests.support.forges.organization import merged, opened
from tests.support.pages import page
from tests.support.repos import BRUNO

pytestmark = pytest.mark.both_databases

TRACES = ("yarrow", "uyarr")
IN_PROSE = ("Una Yarrow", "una yarrow", "YARROW, Una", "@uyarrow7", "uyarrow7", "Una Yarrow's", "UnaYarrow")
IN_NAMES = ("uyarrow7", "una-yarrow", "Una_Yarrow")


def holders(bot):
    """The columns and indexes that have a trace."""
    with bot.database.read() as connection:
        held = {
            str(column): str(connection.scalars(select(column)).all())
            for table in metadata.sorted_tables
            for column in table.columns
        }
        held |= {
            each: str(list(documents.all_documents(connection, each, 1000))) for each in documents.INDEXES
        }
    return sorted(name for name, text in held.items() if any(trace in text.lower() for trace in TRACES))


def mention_them_everywhere(bot, acme, rng):
    def prose():
        return f"Oil the gearbox, as {rng.choice(IN_PROSE)} asked"

    def name():
        return f"{rng.choice(IN_NAMES)}-gearbox"

    rocket, forge_repo = acme.rocket, acme.named("rocket")
    files = {
        "gearbox.py": f'# {prose()}\nfail("{prose()}")\n',
        "CODEOWNERS": "* @uyarrow7\n",
        "NEWS.md": prose(),
    }
    body = f"{prose()}\n\nReviewed-by: Una Yarrow <una@home.example>\nSuggested-by: uyarrow7"
    sha = rocket.commit(BRUNO, "2025-06-02", f"{prose()}\n\n{body}", files)
    rocket.commit(f"Cy Fenn for {rng.choice(IN_PROSE[:2])} <cy@acme.example>", "2025-06-03")
    rocket.commit(BRUNO, "2025-06-03", "x" * 288 + " Una Yarrow and others")
    rocket.git("tag", "-a", name(), "-m", prose())
    acme.acme.teams.append(team := Team(name().lower(), [acme.ada]))
    merged(forge_repo, 30, prose(), acme.bruno, [sha], [acme.una], "2025-06-12", labels=[name()], base=name())
    opened(forge_repo, 31, prose(), acme.bruno, ["gearbox.py"], "2025-06-12", asked=[team, acme.una])
    side = rocket.copy_to(bot.folder / "side")
    side.git("checkout", "-q", "-b", name())
    side.git("branch", "-q", "-D", "main")
    bot.ingest(side, repo="acme/side")
    bot.ingest(
        bot.write("b.txt", page("Bruno Okafor", "acme/station", members=["Una Yarrow"], summary=prose()))
    )


@pytest.mark.parametrize("is_mentioned_first", [True, False], ids=["erased", "kept out"])
@pytest.mark.parametrize("seed", [1, 2])
def test_no_table_holds_somebody_who_is_forgotten(company, acme, seed, is_mentioned_first):
    rng = random.Random(seed)
    acme.una = acme.user("uyarrow7", "Una Yarrow", verified=("una.yarrow@acme.example",))
    acme.acme.members.append(acme.una)
    acme.rocket.commit("Una Yarrow <una.yarrow@acme.example>", "2025-06-01", "Add the winch")
    company.slack.add_user("UUNA", "una.yarrow@acme.example")
    run(company.environment, "token", "add", rng.choice(IN_NAMES))
    if is_mentioned_first:
        mention_them_everywhere(company, acme, rng)
    company.clock.sleep(3600)
    company.work()
    assert len(holders(company)) > (15 if is_mentioned_first else 4)
    assert company.ask("/contributor-admin forget uyarrow7 confirm").status == "ok"
    if not is_mentioned_first:
        mention_them_everywhere(company, acme, rng)
    company.ingest()
    company.clock.sleep(3600)
    company.work()
    assert "Bruno Okafor" in company.ask("/who-knows gearbox").names
    assert holders(company) == []


@pytest.mark.parametrize(
    "failing", ["commands.actions.forgetting.record", "ingest.run.forgetting.rewrite_records"]
)
def test_a_full_disk_is_not_told_as_if_nothing_had_happened(world, rocket, monkeypatch, failing):
    def refuse(*_):
        raise StoreError("The store is not usable: the disk is full.")

    world.ingest(rocket)
    with monkeypatch.context() as patched:
        patched.setattr(failing, refuse)
        done = run(world.environment, "forget", "Ada Quill", "--yes")
    assert (done.returncode, "already hidden for good" in done.stderr, "full" in done.stderr) == (
        1,
        True,
        True,
    )
    assert world.ask("/who-worked-on rocket").names == ["Bruno Okafor", "Chiara Lindqvist", "Dmitri Vale"]
    assert run(world.environment, "forget", "Ada Quill", "--yes").returncode == 0
    assert b"quill" not in world.stored_bytes()
