"""Slack: listeners, Block Kit, access checks and digest delivery."""
