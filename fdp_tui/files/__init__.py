"""What the client keeps on disk. Every format is versioned JSON, and is opened for ever."""
