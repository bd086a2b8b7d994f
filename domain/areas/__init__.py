"""The parts of a repository that its own people would name."""
