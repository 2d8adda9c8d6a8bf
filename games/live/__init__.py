"""A match in play. A move goes consumer → transition → store → room → every socket."""
