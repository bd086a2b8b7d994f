"""Which changes may have broken something."""
