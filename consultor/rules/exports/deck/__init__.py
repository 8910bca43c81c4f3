"""A deck's Markdown as slides: `layout` places everything once, for the PPTX and the PDF."""
