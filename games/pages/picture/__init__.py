"""A picture of a board, for the preview that a chat app shows under a link."""
