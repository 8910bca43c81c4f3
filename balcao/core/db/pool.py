"""A server's threads share a few connections to PostgreSQL, and hold one only while they work."""

from django.conf import settings
from django.db import connection, connections

# A thread that gets none in this time treats the database as down.
WAIT_SECONDS = 10


def start() -> None:
    """For a process that serves. A command keeps its one connection, and its plain errors."""
    if connection.vendor == "postgresql":
        connections.close_all()
        sizes = {"min_size": 1, "max_size": settings.DATABASE_CONNECTIONS}
        # Every thread's connection reads this same dictionary.
        connection.settings_dict["CONN_MAX_AGE"] = 0
        connection.settings_dict["OPTIONS"]["pool"] = {**sizes, "timeout": WAIT_SECONDS}


def give_back() -> None:
    """Call before a wait. The next statement takes another."""
    if "pool" in connection.settings_dict["OPTIONS"] and not connection.in_atomic_block:
        connection.close()
