"""Finding the documents that answer a question in Portuguese, by words and by meaning."""
