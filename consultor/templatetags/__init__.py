"""consultor's template tags."""
