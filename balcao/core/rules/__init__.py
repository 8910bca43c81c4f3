"""Decisions shared by the assistants: values in, values out. No Django, Celery or anthropic."""
