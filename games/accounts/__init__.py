"""The account pages, moderation, and moving or deleting what a player owns."""
