"""What differs between SQLite and PostgreSQL, and batched writes."""
