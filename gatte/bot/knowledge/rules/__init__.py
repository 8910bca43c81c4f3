"""From a file to articles, with no Django."""
