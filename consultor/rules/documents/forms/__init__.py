"""One module for each kind of document: its fields, its draft and its sections."""
