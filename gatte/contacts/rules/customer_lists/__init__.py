"""Customer lists: what a spreadsheet's rows say, and how that joins what is stored."""
