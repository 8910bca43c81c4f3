"""The console's shell, and what every app's pages share."""
