"""Short codes that stand for a page of this site, where a link cannot be passed."""
