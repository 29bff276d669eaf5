"""`fdp-arena`: seeded matches between bots, with no server. The command is the public part."""
