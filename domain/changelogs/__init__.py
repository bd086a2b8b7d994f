"""What maintainers have written about their releases."""
