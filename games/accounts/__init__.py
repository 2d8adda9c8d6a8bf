"""Accounts: their pages, their moderation, and what they do to matches."""
