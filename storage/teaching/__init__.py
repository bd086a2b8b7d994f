"""What people have told the bot, and how much they use it."""
