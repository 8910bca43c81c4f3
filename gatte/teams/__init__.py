"""Teams and who is available, routing, labels, and what needs each agent."""
