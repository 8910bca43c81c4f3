"""Balcão: settings, URLs, Celery and the `balcao` command. Wiring only."""
