"""From a PDF, a Word file, a page or a text to its paragraphs and sections, with no Django."""
