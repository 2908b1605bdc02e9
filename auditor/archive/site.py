"""An archive as a folder of pages: an index, one for each log, and one for each player."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from auditor.archive import fairness, overview
from auditor.archive.search import Source
from auditor.archive.totals import Archive, Player
from auditor.audit import Audit, Status
from auditor.errors import InputError
from auditor.judging.rules import Level
from auditor.names import name_key
from auditor.reports import html, summary
from auditor.reports.files import PAGE_MARK, begins_with, require_free, write_file
from auditor.reports.pages import render_page

INDEX = "index.html"
_PAGE_NAME = re.compile(r"[a-z0-9-]+-[0-9a-f]{12}\.html")
_CHARTED_SIDES = 100


def log_page(name: str) -> str:
    return f"logs/{_file_name(PurePosixPath(name).stem, name)}"


def player_page(name: str) -> str:
    return f"players/{_file_name(name_key(name), name_key(name))}"


def _file_name(words: str, identity: str) -> str:
    """Safe on any disk and in any address, the same in every run, and another for each identity."""
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    digest = hashlib.sha256(identity.encode(errors="surrogatepass")).hexdigest()[:12]
    return f"{'-'.join(re.findall('[a-z0-9]+', plain))[:48] or 'page'}-{digest}.html"


@dataclass(slots=True)
class Site:
    folder: Path

    @property
    def index(self) -> Path:
        return self.folder / INDEX

    def check(self, sources: list[Source]) -> None:
        """Refuse before the work, and not after it."""
        for folder in (self.folder, self.folder / "logs", self.folder / "players"):
            if folder.exists() and not folder.is_dir():
                raise InputError(f"{folder}: this is a file, and the pages of several logs need a folder there")
        for page in (INDEX, *(log_page(source.name) for source in sources)):
            require_free(self.folder / page, mark=PAGE_MARK)

    def write_log(self, name: str, audit: Audit, character: str | None) -> str:
        page = log_page(name)
        self._write(page, html.render(audit, character, home=f"../{INDEX}"))
        return page

    def finish(self, archive: Archive) -> None:
        """The index goes last, so that it never leads to a page that is not there."""
        shared = {"archive": archive, "Level": Level, "summary": summary, "player_page": player_page}
        pages = {log.page for log in archive.logs}
        for key, found in archive.fairness.items():
            player = archive.players[key]
            pages.add(page := player_page(key))
            days = _span(appearance.log.day for appearance in player.appearances)
            context = {"player": player, "fairness": found, "charts": _charts(player), "days": days}
            self._write(page, render_page("archive/player.html", **shared, **context))
        days = _span(log.day for log in archive.logs)
        unaudited = archive.with_status(Status.UNAUDITED)
        self._write(
            INDEX, render_page("archive/index.html", **shared, overview=overview, days=days, unaudited=unaudited)
        )
        self._remove_all_but(pages)

    def _write(self, page: str, text: str) -> None:
        write_file(self.folder / page, text, mark=PAGE_MARK)

    def _remove_all_but(self, pages: set[str]) -> None:
        """An earlier run's page would go on showing findings that may since have been dismissed."""
        for kind in ("logs", "players"):
            for path in (self.folder / kind).glob("*.html"):
                stale = f"{kind}/{path.name}" not in pages and _PAGE_NAME.fullmatch(path.name)
                if stale and not path.is_symlink() and begins_with(path, PAGE_MARK):
                    path.unlink()


def _span(days: Iterable[date | None]) -> str:
    known = sorted(filter(None, days))
    return " to ".join(map(str, dict.fromkeys([known[0], known[-1]]))) if known else ""


class Chart(NamedTuple):
    sides: int
    counts: list[int]
    """For each face, from 1."""
    mean: float


def _charts(player: Player) -> list[Chart]:
    """Of the dice that were rolled often enough to be tested, the most used first."""
    charts = [
        Chart(sides, [faces[face] for face in range(1, sides + 1)], fairness.mean(faces))
        for sides, faces in fairness.by_sides(player.dice).items()
        if faces.total() >= fairness.FEWEST_DICE and sides <= _CHARTED_SIDES
    ]
    return sorted(charts, key=lambda chart: -sum(chart.counts))
