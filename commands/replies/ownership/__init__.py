"""Words `/bus-factor`."""
