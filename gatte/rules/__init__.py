"""The bot's decisions: values in, values out. No Django, Celery or anthropic."""
