"""A deliverable's Markdown as PDF, DOCX, XLSX and PPTX. A writer loads on first use."""
