"""The outbox, webhooks, e-mail and guarded HTTP."""
