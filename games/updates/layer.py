"""The site's default channel layer."""

from channels.layers import InMemoryChannelLayer


class Layer(InMemoryChannelLayer):
    """Keeps its groups in this process."""
