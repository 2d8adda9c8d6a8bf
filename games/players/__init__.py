"""Who is playing: guests, their sessions and their tokens."""
