"""What a message says about each of a repository's files and commits. Each signal is one module."""
