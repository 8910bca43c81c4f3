"""Building the menu and the flows in the console."""
