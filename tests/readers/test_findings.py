"""One fight gives the same findings, however it was saved."""

import pytest

from auditor.judging.rules import Level
from tests.cases import audit_text
from tests.readers.containers import CONTAINERS
from tests.readers.test_containers import HOSTED, POSTED


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("fight", [HOSTED, POSTED], ids=["hosted", "posted"])
def test_the_same_findings(container, fight):
    audit = audit_text(CONTAINERS[container](fight))
    [found] = [finding for finding in audit.findings if finding.level is not Level.NOTE]
    assert (found.rule.name, found.speaker, found.stated, found.expected) == ("crit-doubling", "Mira Vale", 18, 25)
    assert "7 + 4 + 6 + 1 = 18" in audit.transcript.lines[found.line - 1]
