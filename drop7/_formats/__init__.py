"""Files and text, read and written with no knowledge of the rules."""
