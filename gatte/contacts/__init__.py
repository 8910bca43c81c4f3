"""Contacts, customers, their import and their verification."""
