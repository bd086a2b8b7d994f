import pytest

from commands.replies.data import answer_data
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI

KEEPERS = {
    "payments": "Ada Quill",
    "packaging": "Ada Quill",
    "invoices": "Ada Quill",
    "shipping": "Bruno Okafor",
    "search": "Chiara Lindqvist",
    "CI": "Chiara Lindqvist",
    "fax": "Dmitri Vale",
}


def areas(world, line="/who-worked-on shop show:areas"):
    return {each.name: each for each in answer_data(world.ask(line, limit=30)).areas}


@pytest.mark.both_databases
def test_areas_have_the_projects_names_their_people_and_their_tests_and_docs(world, shop):
    world.ingest(shop)
    found = areas(world)
    assert {name: area.people[0] for name, area in found.items()} == KEEPERS
    assert (found["payments"].paths[0], found["payments"].repo) == ("src/shop/payments", "acme/shop")
    assert [found[name].commits for name in ("payments", "shipping")] == [6, 12]


def test_a_repository_is_a_line_for_each_person_and_then_for_each_area(world, shop):
    world.ingest(shop)
    text = world.ask("/who-worked-on shop").text
    people, _, keepers = text.partition("Who to ask now")
    assert "Bruno Okafor: 12 commits, all recent (shipping)" in people
    assert "search: Chiara Lindqvist" in keepers
    assert "fax: Dmitri Vale, until May 2021" in keepers
    assert len(text.split()) <= 200


@pytest.mark.parametrize("message", ["I'm new to shop", "give me an overview", "give me an overview of shop"])
def test_plain_words_give_the_map(world, shop, message):
    world.ingest(shop)
    assert world.say(message).text == world.ask("/who-worked-on shop show:areas").text


def test_a_flat_folder_is_split_by_names_and_scopes(world, repo):
    keepers = {"cookie": ADA, "ftp": BRUNO, "smtp": CHIARA, "proxy": DMITRI, "tls": ADA, "dns": BRUNO}
    for day in range(10, 16):
        for name, author in keepers.items():
            files = [f"lib/{name}.c", f"lib/{name}_util.c", f"lib/{name}.h"]
            repo.commit(author, f"2025-05-{day}", f"{name}: step {day}", files)
    world.ingest(repo)
    found = {
        name.lower(): area.people[0] for name, area in areas(world, "/who-worked-on app show:areas").items()
    }
    assert found == {name: author.partition(" <")[0] for name, author in keepers.items()}


def test_a_large_area_opens_into_its_parts(world, shop):
    for day in range(10, 16):
        for part, author in (("vans", BRUNO), ("drones", CHIARA)):
            files = [f"src/shop/shipping/{part}/{name}.py" for name in ("plan", "track")]
            shop.commit(author, f"2025-05-{day}", f"Route {part} {day}", files)
    world.ingest(shop)
    assert (
        areas(world, "/who-worked-on shop src/shop/shipping show:areas")["shipping drones"].people[0]
        == "Chiara Lindqvist"
    )


def test_areas_stay_steady_and_follow_what_an_ingest_changed(world, shop):
    world.ingest(shop)
    shop.commit(BRUNO, "2025-06-01", "Rank vans too", "src/shop/search/rank.py")
    world.ingest()
    found = areas(world)
    assert (found.keys(), found["search"].commits) == (KEEPERS.keys(), 7)


@pytest.mark.parametrize("question", ["/who-worked-on shop", "/who-worked-on shop show:areas"])
@pytest.mark.parametrize(
    ("command", "user_id"),
    [("/contributor opt-out", "UADA"), ("/contributor-admin forget Ada Quill confirm", "UADMIN")],
)
def test_somebody_who_opts_out_or_is_forgotten_keeps_no_area(bot, shop, question, command, user_id):
    bot.ingest(shop)
    bot.work()
    assert "Ada Quill" in areas(bot, question)["payments"].people
    bot.members.command(command, user_id)
    found = areas(bot, question)
    assert (found["search"].people, "Ada" in str(found)) == (["Chiara Lindqvist"], False)


def test_an_organization_is_its_repositories_as_far_as_they_may_be_seen(company):
    for user, has_secret in (("UADA", True), ("UBRUNO", False)):
        text = company.members.command("/who-worked-on acme/*", user).text
        assert ("handbook" in text, "Chiara Lindqvist" in text, "skunkworks" in text) == (
            True,
            True,
            has_secret,
        )
