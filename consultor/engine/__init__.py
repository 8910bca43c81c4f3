"""consultor's side of the turn pipeline."""
