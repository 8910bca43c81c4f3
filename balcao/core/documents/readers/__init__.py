"""One reader a format. Each says what the text is, and what its format marks as a heading."""
