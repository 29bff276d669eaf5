"""The only SQL: the journal, rooms, keys, history and their migrations."""
