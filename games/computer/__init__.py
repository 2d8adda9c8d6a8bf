"""The computer on the site: an opponent, hints and analysis. Only `worker` loads the engine."""
