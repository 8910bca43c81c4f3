"""A chat on the firm's own site, for which this server is the provider."""
