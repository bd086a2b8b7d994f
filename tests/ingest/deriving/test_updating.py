"""An ingest of new commits reads only the latest months again, and gives what a whole reading would."""

import pytest
from sqlalchemy import delete

from commands.replies.data import answer_data
from ingest.deriving import material
from storage.tables import derivations
from tests.support.repos import ADA, BRUNO, CHIARA

QUESTIONS = (
    "/contributor-digest 2021",
    "/contributor-digest 2023",
    "/contributor-digest 2025",
    "/who-worked-on shop",
)
NEWS = "## 1.0\n\n### Added\n\n- Invoices list lamps now (#3)\n- A note that no commit explains\n"


@pytest.mark.both_databases
def test_the_old_months_are_kept_and_follow_the_areas(world, shop, monkeypatch):
    monkeypatch.setattr("ingest.deriving.updating._WHOLE_EVERY", 40)
    shop.commit(ADA, "2023-06-01", "Print more (#3)", "src/shop/invoices/pdf.py")
    shop.commit(ADA, "2023-06-02", "Write the notes", {"CHANGELOG.md": NEWS})
    shop.git("tag", "v1.0")
    shop.commit(CHIARA, "2025-05-20", "Rank by price", "src/shop/search/rank.py")
    world.ingest(shop)
    for day in range(1, 13):
        shop.commit(BRUNO, f"2025-06-{day:02}", f"Fax on Windows, part {day}", "src/shop/fax/send.py")
    starts, positions = [], material.Material.positions_to_read.fget
    spy = property(lambda own: starts.append(own.start) or positions(own))
    monkeypatch.setattr(material.Material, "positions_to_read", spy)
    world.ingest()
    assert set(starts) == {12}

    def everything(copy):
        return [answer_data(copy.ask(each)) for each in QUESTIONS], copy.export()

    in_part = everything(world)
    with world.database.write() as connection:
        connection.execute(delete(derivations))
    assert (everything(world.another_copy()), starts[-1]) == (in_part, 0)


def test_an_old_note_that_is_reworded_stays_in_its_digest(world, shop, monkeypatch):
    monkeypatch.setattr("ingest.deriving.updating._WHOLE_EVERY", 40)
    shop.commit(ADA, "2023-06-01", "Print more (#3)", "src/shop/invoices/pdf.py")
    shop.commit(ADA, "2023-06-02", "Write the notes", {"CHANGELOG.md": NEWS})
    shop.git("tag", "v1.0")
    for day in range(1, 13):
        shop.commit(BRUNO, f"2025-06-{day:02}", f"Fax on Windows, part {day}", "src/shop/fax/send.py")
    world.ingest(shop)
    shop.commit(ADA, "2025-06-20", "Reword the notes", {"CHANGELOG.md": NEWS.replace("lamps", "lanterns")})
    world.ingest()
    assert "Invoices list lanterns now" in str(answer_data(world.ask("/contributor-digest 2023")))
