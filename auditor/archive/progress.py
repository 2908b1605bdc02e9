"""A progress bar on standard error, once an audit has run long enough to need one."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.7
_REDRAW = 0.1


class ProgressBar:
    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._due = time.monotonic() + _PATIENCE
        self._bar: Progress | None = None
        self._wanted = sys.stderr.isatty()

    def advance(self) -> None:
        self._done += 1
        if not self._wanted or self._done == self._total or time.monotonic() < self._due:
            return
        bar = self._bar = self._bar or self._make()
        bar.update(bar.task_ids[0], completed=self._done)
        if bar.live.is_started:
            bar.refresh()
        else:
            bar.start()
        self._due = time.monotonic() + _REDRAW

    def hide(self) -> None:
        """Clear the line for other output. The next step draws it again."""
        if self._bar and self._bar.live.is_started:
            self._bar.stop()
            self._due = 0

    def _make(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        columns = ("Auditing", BarColumn(), MofNCompleteColumn(), "logs", TimeRemainingColumn())
        bar = Progress(
            *columns,
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=self._total, completed=self._done)
        return bar
