"""Measurements. See docs/benchmarks.md."""
