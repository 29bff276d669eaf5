"""The expert: it reads its rivals' habits, imagines deals that fit, and plays them out.

All of it works on numpy arrays whose last axis runs over imagined deals. A card is its power
(see `odds.powers`), and a hand is a column of powers, weakest first.
"""
