"""The site itself: settings, URLs, the ASGI application and the `oware` command."""
