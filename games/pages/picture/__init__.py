"""A picture of a match, for sharing and for the preview that a chat app shows under a link."""
