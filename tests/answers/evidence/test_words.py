"""Everyday words reach a project's own names through its docs and paths."""

from tests.support.repos import ADA, BRUNO, CHIARA


def with_filler(repo):
    for name in ("ledger", "report", "clock", "queue", "cache", "audit"):
        repo.commit(CHIARA, message=f"Add the {name} report", files=f"src/{name}.c")


def test_initials_link_words_to_a_name(world, repo):
    with_filler(repo)
    notes = "The uninterruptible power supply (UPS) keeps the servers up.\n"
    repo.commit(CHIARA, message="Write notes", files={"docs/power.md": notes, "README.md": notes})
    for day in (11, 12):
        repo.commit(ADA, f"2025-05-{day}", "ups: poll the battery", "src/ups.c")
    world.ingest(repo)
    answer = world.say("who knows about the uninterruptible power supply?")
    assert (answer.names[0], answer.places[0].path) == ("Ada Quill", "src/ups.c")


def test_docs_link_words_to_a_name_that_shares_no_letters_with_them(world, repo):
    with_filler(repo)
    notes = "Use zebu for printing labels. Printing labels needs a zebu spool.\n"
    repo.commit(CHIARA, message="Write notes", files={"docs/zebu.md": notes})
    for day in (11, 12):
        repo.commit(BRUNO, f"2025-05-{day}", "zebu: retry a jammed spool", "src/zebu.c")
    world.ingest(repo)
    answer = world.say("printing labels")
    assert (answer.names[0], answer.places[0].path) == ("Bruno Okafor", "src/zebu.c")
    assert "zebu: retry a jammed spool" in answer.text


def test_one_common_word_of_a_question_is_a_guess_but_one_word_of_jargon_is_enough(world, repo):
    with_filler(repo)
    for day in (11, 12, 13):
        repo.commit(ADA, f"2025-05-{day}", f"Tune zlibng, part {day}")
    world.ingest(repo)
    assert world.say("expense reports").text.startswith(("I am only guessing", "I found nobody"))
    assert world.say("who knows about zlibng headaches").names == ["Ada Quill"]
