"""gatte's routes under /api/v1/gatte/."""
