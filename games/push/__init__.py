"""Web Push: notices for a player who is not looking."""
