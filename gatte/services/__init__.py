"""Every change to gatte's records: lock, change, log, queue effects."""
