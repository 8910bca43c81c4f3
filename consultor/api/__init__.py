"""consultor's routes under /api/v1/consultor/."""
