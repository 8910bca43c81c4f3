"""pachai's side of the turn pipeline."""
