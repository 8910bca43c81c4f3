"""Balcão: a back office for Brazilian firms."""
