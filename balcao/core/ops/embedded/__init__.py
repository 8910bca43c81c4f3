"""The web server, Celery's workers and beat, all in one process."""
