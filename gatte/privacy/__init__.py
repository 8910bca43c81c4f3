"""Export, erasure and retention, across every feature."""
