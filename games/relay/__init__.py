"""Games relayed from a real board: their scorer, their commentary and the engine's view."""
