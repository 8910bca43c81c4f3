"""The firm's name and kind, and the bot that each kind starts with."""
