"""gatte's side of the turn pipeline."""
