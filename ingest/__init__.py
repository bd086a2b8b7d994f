"""Sources in: reading files, running git, and deciding who is who."""
