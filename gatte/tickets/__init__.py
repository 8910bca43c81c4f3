"""Tickets, with their SLAs."""
