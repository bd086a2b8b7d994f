from domain.encodings import best_reading


def test_a_little_chinese_among_english_is_not_taken_for_windows_1252():
    text = "- Stop the gauge from drifting when the tank is 铬层艰蛤\n"
    text += "  nearly empty, thanks to Zoë. See 0a1b2c3d\n"
    text += "- Start the pump before the valve opens\n" * 12
    assert str(best_reading(text.encode())) == text
