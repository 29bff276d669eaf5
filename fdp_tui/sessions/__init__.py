"""Being connected: to a server far away, or to one that this terminal starts. No Textual."""
