"""The sections that rules can write, by family."""
