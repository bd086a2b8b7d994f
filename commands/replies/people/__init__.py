"""Words `/contributor`."""
