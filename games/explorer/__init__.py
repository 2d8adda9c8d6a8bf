"""The opening explorer: which moves were played in each position, and who won."""
