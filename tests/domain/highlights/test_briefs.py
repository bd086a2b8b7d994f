import pytest

from domain.highlights.briefs import Brief, Form, fault_in, whole_sentences

BRIEF = Brief(
    Form.DIGEST,
    "acme/oven",
    ("Feature: Steam mode", "- Add steam_mode for the K9 oven, v2.5", "- Use a weak pointer"),
)


@pytest.mark.parametrize(
    "summary",
    [
        "Added steam_mode for the K9 oven in acme/oven, which brings steam cooking to v2.5.",
        "Introduced a Steam mode. Memory is now held by a weak pointer.",
    ],
)
def test_a_faithful_summary_passes(summary):
    assert fault_in(summary, BRIEF) is None


@pytest.mark.parametrize(
    ("summary", "fault"),
    [
        ("Added steam for the K10 oven.", "lacks"),
        ("Added 5 steam modes.", "lacks"),
        ("Added three steam modes.", "lacks"),
        ("Added grill_mode.", "lacks"),
        ("Added steam with Kubernetes.", "lacks"),
        ("Robert added steam.", "lacks"),
        ("Added steam, with help from Mark.", "lacks"),
        ("Excellent work on steam.", "judges"),
        ("A weak engineer added steam.", "judges"),
        ("She added steam.", "judges"),
        ("Added steam, see https://example.com.", "plain text"),
        ("Ask <@U123> about steam.", "plain text"),
        ("", "plain text"),
        ("Feature: Steam mode.", "repeats"),
        ("The oven is ready to run. " * 2 + "Done.", "repeats"),
    ],
)
def test_anything_invented_or_judging_is_thrown_away(summary, fault):
    assert fault in fault_in(summary, BRIEF)


def test_thinking_markup_and_an_unfinished_sentence_are_dropped():
    assert whole_sentences("<think>Hm.</think>\n**Added** `v2.5`.\n\nIt also") == "Added v2.5."
