"""The firm: its name, hours and calendar, and the wording of what it says."""
