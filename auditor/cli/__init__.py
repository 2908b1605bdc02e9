"""The `auditor` command. Each subcommand is the `command` of the module of its name, imported only when it is run."""

import atexit
import gc
import io
import os
import shlex
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from traceback import format_exc
from typing import Any

import click

from auditor import __version__
from auditor.errors import InputError
from auditor.reports.text import printable

COMMANDS = {
    "audit": "Audit logs, or whole folders of them.",
    "check": "Check your own post or turn before you send it.",
    "example": "Audit a bundled example, to see what a report looks like.",
    "roster": "Draft a roster from dossiers, State lines and logs.",
    "decide": "Record a moderator's decision on a finding.",
    "compare": "Show how two people's copies of one scene differ.",
    "rules": "List the rules, or explain one.",
    "parse": "Show what was read from a log.",
    "serve": "Open the self-check and audit page on this computer.",
}
_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and Path(args[0]).exists() and not ctx.resilient_parsing:
            ctx.fail(f"A command comes first. To audit this, run: auditor audit {shlex.quote(printable(args[0]))}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        _prepare_process()
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except InputError as error:
            click.echo(f"auditor: {printable(str(error), lines=True)}", err=True)
            ctx.exit(_BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("auditor: interrupted", err=True)
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _abandon_output()
            ctx.exit(_PIPE_CLOSED)
        except OSError as error:
            click.echo(f"auditor: {printable(str(error.filename or 'the output'))}: {error.strerror}", err=True)
            if error.filename is None:
                _abandon_output()
            ctx.exit(_BAD_INPUT)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except MemoryError as error:
            error.__traceback__ = error.__context__ = None  # Their frames hold the memory that the message needs.
            gc.collect()
            click.echo("auditor: there is not enough memory for this log; split it into shorter ones", err=True)
            ctx.exit(_BAD_INPUT)
        except Exception:
            # Python's own status for a crash is 1, which a script would take for a violation.
            click.echo(f"{printable(format_exc(), lines=True)}auditor itself failed; please report it", err=True)
            ctx.exit(_BAD_INPUT)


def _prepare_process() -> None:
    # An audit makes many records and frees few, so frequent collections find nothing, and nor need the last one run.
    gc.set_threshold(500_000, 20, 20)
    atexit.register(gc.freeze)
    # Pydantic would search every installed package for plugins, and let them see the roster.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    sys.stdout = sys.stdout or io.StringIO()  # None where the caller closed it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _abandon_output() -> None:
    """Python flushes standard output again as it exits, and would report the same failure."""
    descriptor = os.open(os.devnull, os.O_WRONLY)
    with suppress(io.UnsupportedOperation):
        os.dup2(descriptor, sys.stdout.fileno())
    os.close(descriptor)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="auditor")
def main() -> None:
    """Read logs of text role-playing combat and say, with evidence, where the rules were broken.

    Start with `auditor audit LOG`, or try `auditor example`.
    """
