"""A line with its mistakes put right, in the player's own words as far as may be."""

import re

from auditor.judging.findings import Finding

_TERM = r"\d{1,4}(?: ?\(?[a-z][a-z' -]{0,24}?\)?)?"
_SUM = re.compile(rf"(?<![\w/.]){_TERM}(?: {{0,2}}[-+x×*] {{0,2}}{_TERM}){{1,12}} {{0,2}}(?:=|->|→) {{0,2}}\Z", re.I)
_LONGEST_SUM = 160
_NUMBER = re.compile(r"(?<![\w/])\d{1,9}(?!\d|d\d)")
_SENTENCE_END = re.compile(r"[.!?:;|] ")


def corrected(words: str, findings: list[Finding]) -> tuple[str, bool]:
    """With whether it is the whole line, or only the right working. Empty where no figure is at fault."""
    if len(findings) == 1 and (line := _put_right(words, findings[0])):
        return line, True
    return "; ".join(finding.right_working for finding in findings if finding.right_working), False


def _put_right(words: str, finding: Finding) -> str:
    """Only the line's last figure is changed in place, since any after it may rest on it."""
    working, expected = finding.right_working, finding.expected
    figures = list(_NUMBER.finditer(words))
    if not isinstance(expected, int) or not figures or figures[-1][0] != str(finding.stated):
        return ""
    if working and not re.search(rf"(?<!\d){expected}\D*\Z", working):
        # More than the figure changes: a roll against the right chance may no longer succeed.
        return ""
    start, end = figures[-1].span()
    if finding.rule.name == "arithmetic":
        return f"{words[:start]}{expected}{words[end:]}"
    written = _SUM.search(words, max(start - _LONGEST_SUM, 0), start) if "=" in working else None
    start = written.start() if written else start
    if _NUMBER.search(_SENTENCE_END.split(words[:start])[-1]):
        return ""
    return f"{words[:start]}{working if written else expected}{words[end:]}"
