"""The pages that draw on several features."""
