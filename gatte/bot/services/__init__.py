"""The bot's side of a turn: it reads the facts, and writes the effects."""
