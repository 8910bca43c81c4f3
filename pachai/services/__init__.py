"""Every change to a product and its conversations: lock, change, log."""
