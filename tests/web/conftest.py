import subprocess
import sys

import pytest

from auditor.web.app import create_app


@pytest.fixture
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def url():
    """Of the real command, serving on a free port."""
    command = [sys.executable, "-m", "auditor", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()
