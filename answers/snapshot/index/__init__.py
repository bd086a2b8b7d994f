"""The search index, as a question reads it."""
