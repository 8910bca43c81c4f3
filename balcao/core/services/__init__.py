"""Locking, changing and recording what all assistants share."""
