"""WhatsApp, in and out. `gatte.rules.channels` knows each provider's formats."""
