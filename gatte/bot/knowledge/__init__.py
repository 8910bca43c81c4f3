"""Articles, the sources that they come from, and finding the one that answers."""
