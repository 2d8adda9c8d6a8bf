"""Finding an opponent: seeks, challenges and blocks, and a game to watch."""
