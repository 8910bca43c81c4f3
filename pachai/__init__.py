"""pachai: a partner that follows a product discussion and records its verdicts."""
