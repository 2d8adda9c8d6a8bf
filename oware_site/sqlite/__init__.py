"""The SQLite backend of a site."""
