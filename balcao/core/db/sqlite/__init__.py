"""SQLite with its writers queued inside the process."""
