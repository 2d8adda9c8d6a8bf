"""What the pages of tournaments ask for and say."""
