"""The gateway to Claude, and the prompts that go through it."""
