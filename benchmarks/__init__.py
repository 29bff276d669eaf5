"""Speed and memory, measured on Linux against real processes on loopback."""
