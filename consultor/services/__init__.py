"""Every change to a consulting session: lock, change, log, queue effects."""
