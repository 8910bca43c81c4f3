"""The message log, and the pipeline that answers each message once."""
