import pytest

from tests.servers import Redis, postgres_server


@pytest.fixture
def redis(tmp_path):
    return Redis(tmp_path)


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server:
        yield server
