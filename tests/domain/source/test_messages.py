import time

from domain.source.messages import phrases_in_source


def test_strings_on_following_lines_are_one_message():
    assert (
        phrases_in_source('"no fuel " \\\n    "in the pump"')
        == phrases_in_source('"no fuel in the pump"')
        != set()
    )


def test_a_quote_before_many_spaces_is_read_quickly():
    started = time.process_time()
    assert phrases_in_source("'" + " " * 200_000 + "x") == set()
    assert time.process_time() - started < 2
