import pytest


@pytest.fixture(scope="session")
def site(server):
    """The server itself is the subject here."""
    return server
