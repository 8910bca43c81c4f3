"""Reading and comparing texts."""
