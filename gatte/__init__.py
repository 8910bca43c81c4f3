"""The support and sales bot, with its tickets, leads, demos and escalations."""
