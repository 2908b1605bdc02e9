"""The wheel holds all that the tool needs, and works away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from auditor.systems import NAMES

ROOT = Path(__file__).parent.parent
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
FOLDERS = {"auditor": "auditor", "grammars": "grammars", **SETUPTOOLS["package-dir"]}
# An editable install would supply whatever the wheel lacks, so each module's origin is checked.
RUN_AND_LIST_MODULES = """
import atexit, json, runpy, sys

def list_modules():
    ours = [module for name, module in sys.modules.items() if name.split(".")[0] in ("auditor", "grammars")]
    print(json.dumps([module.__file__ for module in ours]), file=sys.stderr)

atexit.register(list_modules)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def tracked():
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    names = run("git", "ls-files", "-z", cwd=ROOT).stdout.split("\0")
    return [Path(name) for name in names if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def installed(tracked, tmp_path_factory):
    source, wheels, target = map(tmp_path_factory.mktemp, ("source", "wheels", "installed"))
    for path in tracked:
        (source / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / path, source / path)
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", wheels, cwd=source)
    (wheel,) = wheels.glob("*.whl")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", target, wheel)
    shutil.rmtree(source)
    return target


def test_every_package_folder_is_listed():
    packages = {
        ".".join([package, *module.parent.relative_to(ROOT / folder).parts])
        for package, folder in FOLDERS.items()
        for module in (ROOT / folder).rglob("*.py")
    }
    assert packages == set(SETUPTOOLS["packages"])


def test_every_tracked_file_of_a_package_is_installed(tracked, installed):
    shipped = [
        Path(*package.split("."), path.relative_to(folder))
        for package, folder in FOLDERS.items()
        for path in tracked
        if path.is_relative_to(folder)
    ]
    assert Path("auditor/templates/report.html") in shipped
    assert [path for path in shipped if not (installed / path).is_file()] == []


@pytest.mark.parametrize("game", NAMES)
def test_the_installed_copy_audits_each_example(installed, tmp_path, game):
    example = [installed / "bin" / "auditor", "example", game, "--format", "json", "--html", "report.html"]
    environment = os.environ | {"PYTHONPATH": str(installed)}
    done = run(sys.executable, "-c", RUN_AND_LIST_MODULES, *example, cwd=tmp_path, env=environment)
    (log,) = json.loads(done.stdout)["logs"]
    assert (log["rules"], log["status"]) == (game, "violations")
    assert log["findings"][0]["id"] in (tmp_path / "report.html").read_text(encoding="utf-8")
    modules = [Path(file) for file in json.loads(done.stderr.splitlines()[-1])]
    assert installed / "auditor" / "systems" / game / "system.py" in modules
    assert [module for module in modules if not module.is_relative_to(installed)] == []
