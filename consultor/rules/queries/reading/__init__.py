"""Reading a question on data into a query, with no key."""
