"""Evolution API 2.x."""
