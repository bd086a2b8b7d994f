import pytest

from tests.support.pages import page

REPOS = [
    "acme/TheRocket",
    "acme/rocSPARSE",
    "acme/hipBLAS",
    "acme/api-sdk",
    "acme/llvm17",
    "acme/tools",
    "other/tools",
]
NAMES = [
    "Ada Quill",
    "Ada Strand",
    "Michał Wrona",
    "Mario Bellweather",
    "KestrelMCW",
    "Gwen Ashgrove",
    "Zhang Lei",
]


@pytest.fixture
def known(world):
    for number, (name, repo) in enumerate(zip(NAMES, REPOS, strict=True)):
        world.write(f"pages/{number}.txt", page(name, repo))
    world.ingest(world.folder / "pages")
    return world


def test_a_repository_is_found_however_it_is_typed(known):
    exact = [
        "acme/TheRocket",
        "ACME/therocket.git",
        "therocket",
        "https://github.com/acme/TheRocket/pulls",
        "git@github.com:acme/TheRocket.git",
    ]
    for text in [*exact, "the rocket", "acme/the-roket", "amce/therocket", "theorcket"]:
        answer = known.ask(f"/who-worked-on {text}")
        assert (answer.subject, answer.names) == ("acme/TheRocket", ["Ada Quill"]), text
        assert ("Taking" in answer.text) == (text not in exact), text


def test_a_similar_name_is_only_offered(known):
    similar = {
        "acme/rocSOLVER": "acme/rocSPARSE",
        "acme/hipBLASLt": "acme/hipBLAS",
        "acme/api-cdk": "acme/api-sdk",
        "acme/llvm18": "acme/llvm17",
        "rival/TheRocket": "acme/TheRocket",
        "rocSOLVER": "acme/rocSPARSE",
        "other/hipBLAS": "acme/hipBLAS",
    }
    for text, offered in similar.items():
        answer = known.ask(f"/who-worked-on {text}")
        assert (answer.status, answer.suggestions[0], answer.people) == ("not_found", offered, []), text


def test_a_name_under_a_known_owner_is_never_a_topic(known):
    assert known.ask("/who-worked-on gauge").total_people == 7
    assert (
        known.ask("/who-worked-on acme/gauge").status
        == known.ask("/who-knows acme/gauge").status
        == "not_found"
    )


def test_several_matches_give_a_choice_that_keeps_the_period(known):
    answer = known.ask("/who-worked-on tools in 2024")
    assert (answer.status, answer.suggestions) == ("ambiguous", ["acme/tools", "other/tools"])
    assert "No commits by people in 2024." in known.ask(answer.choices[1].command).text
    assert known.ask("/contributor ada").suggestions == ["Ada Quill", "Ada Strand"]


def test_a_person_is_found_however_they_are_typed(known):
    typed = {
        "quill, ada": "Ada Quill",
        "Ada Quil": "Ada Quill",
        "A Strand": "Ada Strand",
        "michal wrona": "Michał Wrona",
        "@kestrelmcw": "KestrelMCW",
        "gwen": "Gwen Ashgrove",
        "Gwen M. Ashgrove": "Gwen Ashgrove",
        "gewn ashgrvoe": "Gwen Ashgrove",
    }
    assert {text: known.ask(f"/contributor {text}").subject for text in typed} == typed


def test_another_person_is_only_offered(known):
    for text, offered in {
        "Gwen Todd": "Gwen Ashgrove",
        "Maria Bellweather": "Mario Bellweather",
        "Zhong Lei": "Zhang Lei",
    }.items():
        answer = known.ask(f"/contributor {text}")
        assert (answer.status, answer.suggestions[:1]) == ("not_found", [offered]), text


def test_people_in_git_are_found_by_address_and_login(world, repo):
    repo.commit("Ada Quill <7+aq-dev@users.noreply.github.com>")
    repo.commit("Ada <7+aq-dev@users.noreply.github.com>")
    repo.commit("Ada Strand <strand@acme.example>")
    world.ingest(repo)
    assert [world.ask(f"/contributor {text}").subject for text in ("aq-dev", "STRAND@acme.example")] == [
        "Ada Quill",
        "Ada Strand",
    ]
    assert [world.ask(f"/contributor {text}").status for text in ("strand@other.example", "Ada")] == [
        "not_found",
        "ambiguous",
    ]


def test_a_path_is_found_however_it_is_typed(world, rocket):
    world.ingest(rocket)
    url = "https://github.example.com/acme/rocket"
    forms = [
        "rocket engine/",
        "rocket ./engine",
        "rocket engine\\pump.c",
        "rocket PUMP.c",
        "rocket egnine/pump.c",
        "rocket pump",
        "acme/rocket/engine",
        "engine in rocket",
        "engine/pump.c",
        "repo:rocket path:engine",
        f"{url}/tree/main/engine",
        f"{url}/blob/release/1/engine/pump.c",
    ]
    for text in forms:
        assert world.ask(f"/who-worked-on {text}").counts == [("Ada Quill", 3), ("Chiara Lindqvist", 1)], text
    missing = world.ask("/who-worked-on rocket engine/pumping.c")
    assert (missing.status, missing.suggestions[0]) == ("not_found", "engine/pump.c")


def test_a_period_of_tags_is_what_git_says_even_across_branches(world, repo):
    repo.commit(date="2025-01-01")
    repo.git("tag", "app-1_0")
    repo.git("checkout", "-qb", "side")
    repo.commit("Bo Kim <bo@acme.example>", "2025-01-02", files="side.c")
    repo.git("tag", "side-tag")
    repo.git("checkout", "-q", "main")
    repo.commit(date="2025-02-01")
    repo.git("tag", "app-1_1")
    world.ingest(repo)
    repo.git("merge", "--no-ff", "-m", "Merge", "side")
    world.ingest()
    for span in ("app-1_0..app-1_1", "app-1_1..HEAD", "app-1_0..side-tag"):
        assert (
            world.ask(f"/who-worked-on app {span}").total_commits
            == int(repo.git("rev-list", "--count", "--no-merges", span))
            == 1
        )
    assert world.ask("/who-worked-on app v1.1..").names == ["Bo Kim"]
    assert "has no tag “v9”" in world.ask("/who-worked-on app v1.0..v9").text


def test_an_empty_store_says_how_to_fill_it(world):
    assert "whoworked ingest" in world.ask("/who-knows pumps").text


def test_extra_words_are_never_dropped_from_a_name(known):
    assert [
        known.ask(f"/contributor {text}").status for text in ("Mary Ada Quill", "Ada Quill two moons ago")
    ] == ["not_found"] * 2
    assert [
        known.ask(f"/contributor Ada Quill in {repo}").total_commits for repo in ("therocket", "hipBLAS")
    ] == [3, 0]
    assert known.ask("/contributor hipBLAS").suggestions == ["acme/hipBLAS"]


def test_an_owner_is_a_scope_and_no_topic_word(known):
    assert known.ask("/who-knows gauge in other").names == ["Zhang Lei"]
    in_acme = known.ask("/who-knows gauge in acme")
    assert (in_acme.status, in_acme.result.repo, "Zhang Lei" in in_acme.names) == ("ok", "acme/*", False)


@pytest.mark.parametrize(
    "form",
    [
        "/who-worked-on {}",
        "/contributor-digest {}",
        "/who-knows gauge in {}",
        "/who-worked-on the gauge in {}",
        "/bus-factor {}",
    ],
)
def test_a_misspelt_owner_gets_the_likeliest_one_first(known, form):
    answer = known.ask(form.format("otehr/*"))
    assert (answer.status, answer.suggestions[0]) == ("not_found", "other/*")


def test_tags_off_the_default_branch_or_in_the_wrong_order_say_so(world, rocket):
    rocket.git("checkout", "-qb", "next")
    rocket.commit()
    rocket.git("tag", "v2.0")
    world.ingest(rocket)
    assert "v2.0 is on another branch" in world.ask("/who-worked-on rocket v1.1..v2.0").text
    assert "older tag first" in world.ask("/who-worked-on rocket v1.1..v1.0").text
    assert world.ask("/who-worked-on rocket since v1.1").total_commits == 3
    assert "Periods:" in world.ask("/who-worked-on rocket H1 2025").text
