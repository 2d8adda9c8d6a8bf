"""What the site gathers behind live play: the opening explorer, and which old matches are live."""
