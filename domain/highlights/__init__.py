"""Which changes matter to those who use a project, and the words to tell each in."""
