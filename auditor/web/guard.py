"""Who may ask, how much they may send, and what the browser may do with the answer."""

from collections.abc import Collection
from io import BytesIO
from typing import IO
from urllib.parse import urlsplit

from flask import Request
from werkzeug.exceptions import Forbidden

REQUEST_BYTES = 16 * 2**20
TOO_LARGE = (
    f"that is more than the {REQUEST_BYTES // 2**20} MB that this page takes at once; "
    "split the log, or use `auditor audit`"
)
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")


class InMemoryRequest(Request):
    """Werkzeug would put a large upload in a temporary file."""

    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        return BytesIO()


def require_own_site(request: Request, host_names: Collection[str]) -> None:
    """Another site can neither point its name at this server, nor have its visitors' browsers post to it."""
    host = request.headers.get("Host", "").lower()
    if _host_name(host) not in host_names:
        raise Forbidden("this page is not served under that name; its host adds one with `auditor serve --host-name`")
    # Either scheme, since a club's proxy may add TLS.
    if request.headers.get("Origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
        raise Forbidden("this page answers only itself, not other sites")


def _host_name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def headers(script_hashes: Collection[str]) -> dict[str, str]:
    """The report is shown from a blob, which inherits this policy."""
    policy = (
        "default-src 'none'; connect-src 'self'; frame-src blob:; img-src data:; style-src 'unsafe-inline'; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors 'self'; script-src {' '.join(script_hashes)}"
    )
    return {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
