"""Records in and out: matches exported as OGN, and games imported from it."""
