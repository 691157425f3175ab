"""Connecting to a scheduler, with Dask's own TLS settings."""

import contextlib
import logging
from collections.abc import Iterator

from distributed import Client, Security

from grader.cluster.address import safe_address
from grader.errors import UserError

_CONNECT_SECONDS = 5


@contextlib.contextmanager
def connect(address: str) -> Iterator[Client]:
    address = safe_address(address)
    for name in ("distributed", "distributed.client"):  # They log tracebacks for what we explain.
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    encrypted = address.startswith("tls:")
    try:
        security = Security()
        if encrypted and not (security.tls_ca_file and security.tls_client_cert):
            raise UserError(
                f"{address} needs certificates. In Dask's configuration, set `ca-file`, `client.cert` and `client.key` "
                "under `distributed.comm.tls`."
            )
        client = Client(address, security=security, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, RuntimeError, ValueError, ImportError) as error:
        hint = (
            "that it runs, and that Dask's TLS files are there and from its authority" if encrypted else "that it runs"
        )
        raise UserError(f"Could not connect to the scheduler at {address}: {error}. Check {hint}.") from None
    with contextlib.closing(client):
        safe_address(client.scheduler_info()["address"])  # Loopback may be only one way into an open cluster.
        yield client
