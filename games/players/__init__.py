"""Who is playing: guests and members, with their sessions and tokens."""
