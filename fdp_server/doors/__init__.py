"""Each door turns its transport into connections, and does nothing more."""
