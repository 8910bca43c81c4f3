"""The agents' inbox, escalations and canned replies."""
