"""The one socket that tells a page what has changed."""
