import pytest

from domain.clues.code_names import code_names_in


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("who wrote self.pump.start() and p->feed_rate?", ["start", "feed_rate"]),
        ("ns::" * 40 + "start_up", ["start_up"]),
        ("see docs.example.com or fuel_pump.c", []),
    ],
)
def test_a_name_is_the_last_of_its_chain(text, names):
    assert code_names_in(text) == names
