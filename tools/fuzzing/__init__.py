"""Feeds the parsers damaged and repetitive input."""
