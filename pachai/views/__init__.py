"""pachai's pages in the console."""
