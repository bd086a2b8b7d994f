"""A repository or an organization at a glance."""
