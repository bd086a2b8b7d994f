"""What a person would put on a profile: technologies, platforms and practices."""
