"""The terminal client: a table drawn with Textual, and a plain mode of lines and answers."""
