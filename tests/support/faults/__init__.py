"""Runs two replicas through seeded rounds of faults."""
