"""The cache and the broker both reach the Redis that REDIS_URL names, and both check its certificate."""

import pytest
import trustme

from tests.programs import Upcard, find, free_port, running, wait_for

pytestmark = pytest.mark.needs("redis-server")

TRY_BOTH = """
from django.core.cache import caches
from league.runtime.celery import app
def reach_broker():
    with app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        print(broker.default_channel.client.connection_pool.connection_kwargs["db"])
for reach in (lambda: print(caches["shared"]._cache.get_client().client_info()["db"]), reach_broker):
    try:
        reach()
    except Exception as error:
        print("untrusted" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port, authority = tmp_path_factory.mktemp("r"), free_port(), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "own.pem")
    options = f"--port 0 --tls-port {port} --bind 127.0.0.1 --unixsocket s --tls-auth-clients no"
    options += " --tls-cert-file own.pem --tls-key-file own.pem"
    with running([find("redis-server"), *options.split(), "--save", ""], folder / "log", cwd=folder):
        wait_for((folder / "s").exists)
        yield {"folder": folder, "port": port}


@pytest.mark.parametrize(
    ("url", "outcome"),
    [
        ("rediss://127.0.0.1:{port}/2", "untrusted"),
        ("rediss://127.0.0.1:{port}/2?ssl_ca_certs={folder}/ca.pem", "2"),
        ("unix://{folder}/s?db=3", "3"),
        ("redis+socket://{folder}/s?virtual_host=3", "3"),
    ],
)
def test_both_take_the_same_address(tmp_path, server, url, outcome):
    site = Upcard(tmp_path, migrated=False, DATABASE_URL="", REDIS_URL=url.format(**server))
    assert site.python(TRY_BOTH).splitlines() == [outcome, outcome]
