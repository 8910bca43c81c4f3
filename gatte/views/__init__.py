"""gatte's pages in the console."""
