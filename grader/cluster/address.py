"""Where the solutions may be sent: over TLS, or within this machine."""

import ipaddress
from urllib.parse import urlsplit

from grader.errors import UserError


def safe_address(text: str) -> str:
    """Spelt out again from its parts, so that Dask cannot read another host or scheme in it."""
    try:
        parts = urlsplit(text if "://" in text else f"tcp://{text}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or parts.scheme not in ("tcp", "tls") or "@" in parts.netloc or parts.path.strip("/"):
        raise UserError(f"`{text}` is not an address such as tls://HOST:8786.")
    if parts.scheme != "tls" and not _is_loopback(host):
        raise UserError(f"{text} is not encrypted, and workers receive the solutions. Start the cluster with TLS.")
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def _is_loopback(host: str) -> bool:
    """No name is looked up, since the answer could change before it is used."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
