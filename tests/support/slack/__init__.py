"""A stand-in for Slack, and the people who use it."""
