"""The tables that are worked out from a history, and the reads that they are worked out from."""
