"""Watching: the Watch page, and the big screen."""
