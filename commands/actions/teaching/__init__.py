"""What members tell the bot: contacts, steps back, absences and feedback."""
