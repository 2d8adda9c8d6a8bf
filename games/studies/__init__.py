"""The variations and comments that a player makes on a match or a position."""
