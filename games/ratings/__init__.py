"""Glicko-2 ratings for members, one for each rule set."""
