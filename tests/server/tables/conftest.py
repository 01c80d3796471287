import pytest

from tests.serving import Server


@pytest.fixture(scope="session")
def family_server():
    """A test may kill it, and start it again."""
    with Server("--pupils", 0, base="/box/") as server:
        yield server
        assert "Traceback" not in server.output
