"""Real bug reports, replayed against the history as it stood."""
