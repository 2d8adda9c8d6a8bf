"""`oware serve`: its checks, its tunnel and its backups, and the Daphne that it runs."""
