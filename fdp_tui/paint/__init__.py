"""Draws a table onto a grid of cells. Pure functions: no Textual, no clock and no network."""
