"""consultor's pages in the console."""
