import pytest

from domain.changelogs.entries import Entry, entries_in, fragment_entries
from domain.highlights.kinds import ChangeKind


@pytest.mark.parametrize("gap", [" ", "\t", "\xa0"])
def test_any_space_may_follow_a_bullet(gap):
    assert list(entries_in(f"## 1.2\n### Fixed\n-{gap}Start the pump\n")) == [
        Entry("1.2", ChangeKind.FIX, "Start the pump")
    ]


@pytest.mark.parametrize("ending", [". :issue:`12`", " (:pr:`12`)", ". :issue:`12, 13` :pr:`14`"])
def test_the_numbers_that_sphinx_links_are_no_part_of_the_sentence(ending):
    (entry,) = entries_in(f"- Start the pump{ending}\n")
    assert (entry.text, entry.citations[0]) == ("Start the pump", "pr12")


@pytest.mark.parametrize("line_end", ["\n", "\r", "  \n"])
def test_front_matter_gives_the_kind_however_its_lines_end(line_end):
    text = line_end.join(["---", '"pump": minor', "---", "", "Start the pump sooner", ""])
    assert fragment_entries(".changeset/a.md", text) == [
        Entry("", ChangeKind.FEATURE, "Start the pump sooner")
    ]
