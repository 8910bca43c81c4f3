"""The console's shell, and the bases of admin pages."""
