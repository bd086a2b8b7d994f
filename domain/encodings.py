"""Turns a file that somebody saved into text."""

from charset_normalizer import CharsetMatch, from_bytes
from charset_normalizer.utils import any_specified_encoding

# Among all code pages, the one accent in a name is too little to go by: `Zoë` comes out as Baltic.
_USUAL = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252")


def best_reading(data: bytes) -> CharsetMatch | None:
    """Reads Unicode, Windows-1252, or the encoding that the file declares. Returns None if it is no text."""
    readings = from_bytes(data, cp_isolation=[*_USUAL, any_specified_encoding(data) or "utf_8"])
    # The library may rank Windows-1252 first for a little Chinese among English, though it is valid UTF-8.
    in_utf_8 = (each for each in readings if each.encoding == "utf_8" and each.multi_byte_usage)
    return next(in_utf_8, readings.best())
