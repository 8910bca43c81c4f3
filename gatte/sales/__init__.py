"""Leads, demos and the agenda."""
