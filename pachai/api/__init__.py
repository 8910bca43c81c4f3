"""pachai's routes under /api/v1/pachai/."""
