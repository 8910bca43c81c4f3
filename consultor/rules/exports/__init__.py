"""A deliverable's Markdown as PDF, DOCX and XLSX. Each writer's library loads on first use."""
