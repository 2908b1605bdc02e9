"""The application under waitress."""

import errno
import logging
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

from waitress.server import create_server

from auditor.errors import InputError
from auditor.pipeline import Options
from auditor.roster import RosterFile
from auditor.selfcheck import Draft, check
from auditor.web import guard, views
from auditor.web.app import create_app


@dataclass(slots=True)
class Server:
    url: str
    waitress: Any

    def run(self) -> None:
        """Until Ctrl-C."""
        self.waitress.run()


def open_server(address: str = "127.0.0.1", port: int = 0, host_names: Sequence[str] = ()) -> Server:
    """Listening, and ready to run. Port 0 is any free one."""
    try:
        place = ip_address("127.0.0.1" if address == "localhost" else address)
    except ValueError:
        raise InputError(f"--address should be a number such as 127.0.0.1 or 0.0.0.0, not {address!r}") from None
    if place.is_unspecified and not host_names:
        raise InputError(f"with --address {address}, give the name or number that players will type, with --host-name")
    if odd := next((name for name in host_names if "/" in name or name.count(":") == 1 or not name.strip()), None):
        raise InputError(f"--host-name should be a bare name such as club.example, with no http:// or port: {odd!r}")
    listener = _listen(str(place), port, socket.AF_INET6 if place.version == 6 else socket.AF_INET)
    names = [*host_names, *([] if place.is_unspecified else [str(place)]), *guard.LOOPBACK_NAMES]
    # Checks that queue up behind each other as someone types are no news.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Waitress moves a body past its buffers to a temporary file. Its own refusal is terse, so the app's comes first.
    most = 2 * guard.REQUEST_BYTES
    waitress = create_server(
        create_app(names),
        sockets=[listener],
        ident="auditor",
        max_request_body_size=most,
        inbuf_overflow=2 * most,
        outbuf_overflow=2**31 - 1,
    )
    _warm_up()
    host = f"[{names[0]}]" if ":" in names[0] else names[0]
    return Server(f"http://{host}:{listener.getsockname()[1]}/", waitress)


def _listen(address: str, port: int, family: socket.AddressFamily) -> socket.socket:
    try:
        return socket.create_server((address, port), family=family)
    except OSError as error:
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: f"port {port} is in use, perhaps by another `auditor serve`; choose another with --port",
            errno.EACCES: f"this account may not use port {port}; choose one above 1024 with --port",
            errno.EADDRNOTAVAIL: f"{address} is not an address of this computer",
        }
        raise InputError(causes.get(error.errno, f"cannot listen on {address}:{port}: {error.strerror}")) from None


def _warm_up() -> None:
    """Grammars and models are built on first use, which should be neither in a player's wait nor in two threads."""
    views.page()
    for game, post in views.examples().items():
        roster = RosterFile.parse(post["roster"].encode(), "roster.toml")
        check(Draft("", post["draft"].encode(), post["author"]), Options(roster, game))
