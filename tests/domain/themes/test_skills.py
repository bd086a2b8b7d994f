from domain.themes.skills import Vocabulary, mentions_of
from domain.themes.subjects import read_subject


def test_an_abbreviation_in_capitals_joins_the_name_that_it_is_short_for():
    subjects = ["Add WebSocket frames", "Close WS early", "Test WS pings"]
    commits = [mentions_of(read_subject(each), ["net.c"]) for each in subjects]
    assert Vocabulary([], []).distinctive(commits, 1) == ["WebSocket"]
