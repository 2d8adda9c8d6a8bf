"""Tags for the parts that a page borrows from a feature."""
