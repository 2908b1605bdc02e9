"""Names a line as its reader knows it: by its own file's numbering, where several files were joined."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from auditor.audit import Audit

_MENTION = re.compile(r"(?<=\bline )(\d{1,7}(?:, \d{1,7})*)")


class Places:
    def __init__(self, audit: Audit) -> None:
        self._transcript = audit.transcript
        paths = {path for _, path, _ in audit.transcript.files} if audit.transcript else set()
        distinct = len({PurePath(path).name for path in paths}) == len(paths)
        self._short = {path: PurePath(path).name if distinct else path for path in paths}
        self.joined = bool(paths)

    def locate(self, line: int) -> tuple[str | None, int]:
        return self._transcript.locate(line) if self._transcript and self.joined else (None, line)

    def number(self, line: int) -> int:
        return self.locate(line)[1]

    def file(self, line: int) -> str:
        """The short name of a joined file; empty for a single log."""
        return self._short.get(self.locate(line)[0] or "", "")

    def name(self, line: int) -> str:
        """What follows the word "line": `12`, or `12 of page2.html`."""
        file = self.file(line)
        return f"{self.number(line)} of {file}" if file else str(line)

    def fields(self, line: int) -> dict[str, str | int]:
        """For JSON."""
        file, number = self.locate(line)
        return {"line": line} if file is None else {"line": number, "file": file, "transcript_line": line}

    def pieces(self, sentence: str) -> Iterator[str | int]:
        """A sentence's words, with each line that it mentions as a number."""
        for index, piece in enumerate(_MENTION.split(sentence)):
            if index % 2 == 0:
                yield piece
                continue
            for position, line in enumerate(piece.split(", ")):
                if position:
                    yield ", "
                yield int(line)

    def reword(self, sentence: str) -> str:
        if not self.joined:
            return sentence
        return "".join(piece if isinstance(piece, str) else self.name(piece) for piece in self.pieces(sentence))
