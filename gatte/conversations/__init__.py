"""A contact's conversations: their states, their memory and their expiry."""
