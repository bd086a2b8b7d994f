import pytest

from domain.people.absence import says_away


@pytest.mark.parametrize(
    ("text", "emoji"),
    [
        ("Vacationing", ":palm_tree:"),
        ("Out sick", ""),
        ("OOO until Monday", ""),
        ("On parental leave, no meetings", ""),
        ("Urlaub", ""),
        ("", ":palm_tree:"),
        ("back on the 12th", ":palm_tree:"),
    ],
)
def test_holiday_leave_and_sickness_are_away(text, emoji):
    assert says_away(text, emoji)


@pytest.mark.parametrize(
    ("text", "emoji"),
    [
        ("Lunch", ":pizza:"),
        ("In a meeting", ""),
        ("Working remotely", ":palm_tree:"),
        ("OOO for an hour", ""),
        ("Holiday party planning", ""),
        ("PTO next week", ""),
        ("Back from vacation", ""),
        ("Leave me a message", ""),
        ("Sick of flaky tests", ""),
    ],
)
def test_nothing_else_is(text, emoji):
    assert not says_away(text, emoji)
