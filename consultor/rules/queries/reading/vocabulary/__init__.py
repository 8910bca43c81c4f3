"""Words, whatever the sheet: their forms, their meanings, and the periods that they name."""
