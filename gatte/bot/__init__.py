"""The bot: reading a message, deciding what to do, and what it knows."""
