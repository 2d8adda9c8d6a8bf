import pytest


@pytest.fixture(scope="session")
def site(server):
    """Seekers arrive here in crowds, each over a connection of its own."""
    return server
