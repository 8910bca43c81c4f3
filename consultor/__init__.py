"""consultor: from a conversation to evidence, deliverables and a kanban."""
