"""Measures how often the next author of some files is among those who are named."""

TOP = 3
