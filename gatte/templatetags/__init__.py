"""Template tags of gatte's pages."""
