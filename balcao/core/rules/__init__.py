"""Only names that are offered at this path."""
