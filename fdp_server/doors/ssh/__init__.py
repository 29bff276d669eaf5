"""The ssh door: each guest gets the TUI, in a process of its own, and nothing else."""
