"""The local models: fetching them, and running them."""
