"""Ties members to their accounts on forges, whose access they then have."""
