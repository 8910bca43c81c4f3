"""The Celery application for `celery -A balcao worker` and `celery -A balcao beat`."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "balcao.settings")
django.setup()

from balcao.core.broker import app  # noqa: E402

__all__ = ["app"]
