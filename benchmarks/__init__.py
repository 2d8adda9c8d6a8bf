"""Speed, measured. docs/performance.md has the figures."""
