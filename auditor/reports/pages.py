"""The templates that every page is made from. A page extends `page.html`."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from auditor import __version__
from auditor.reports.text import counted, listed, printable

_FOLDER = Path(str(files("auditor.templates")))


def render_page(template: str, **context: Any) -> str:
    return printable(environment().get_template(template).render(context), lines=True)


@cache
def environment() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,
    )
    pages.globals.update(version=__version__, asset=asset, script_hash=script_hash, counted=counted, listed=listed)
    return pages


@cache
def asset(name: str) -> Markup:
    """A style sheet or script, to put in a page as it is. Including it as a template would compile it for nothing."""
    return Markup(printable((_FOLDER / name).read_text(encoding="utf-8"), lines=True))


def script_hash(name: str) -> str:
    """What lets that script, and no other, past a page's content security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()}'"
