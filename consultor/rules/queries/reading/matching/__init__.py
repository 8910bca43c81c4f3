"""A question's words against one sheet: its columns, its values, and the marks that name them."""
