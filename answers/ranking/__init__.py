"""Fitted models that turn evidence into places, people and confidence. Nothing here reads the store."""
