"""Questions in, typed answers out. Nothing here knows Slack."""
