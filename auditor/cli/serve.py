"""`auditor serve`."""

import threading
import webbrowser

import click

from auditor.cli import output
from auditor.web.server import open_server


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8620, show_default=True, help="0 is any free port.")
@click.option("--address", default="127.0.0.1", show_default=True, help="Where to listen; 0.0.0.0 lets others in.")
@click.option("--host-name", "names", multiple=True, metavar="NAME", help="A name that others will reach the page by.")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def command(port: int, address: str, names: tuple[str, ...], no_browser: bool) -> None:
    """Open the self-check and audit page on this computer. Nothing that is pasted into it is stored."""
    server = open_server(address, port, names)
    click.echo(f"The page is at {server.url}")
    output.tell("Keep this window open while you use it. Ctrl+C stops it.")
    if not (no_browser or names):
        # Opening a browser may not return until the page has been served.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
