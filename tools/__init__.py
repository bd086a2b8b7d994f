"""Tools for working on whoworked. See docs/development.md."""
