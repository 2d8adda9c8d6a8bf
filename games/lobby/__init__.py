"""Finding an opponent: seeks, challenges and blocks."""
