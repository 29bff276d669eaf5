"""Rooms, seats and clocks. Nothing here sleeps, awaits or does I/O: the time is an argument."""
