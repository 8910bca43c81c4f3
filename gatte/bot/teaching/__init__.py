"""What the bot missed, and what supervisors teach it."""
