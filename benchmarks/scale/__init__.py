"""Measures the bot on an organization from `benchmarks.organization`."""
