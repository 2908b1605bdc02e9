"""`python -m benchmarks [PART...]`, from the project's folder."""

import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.measure import cache_bytecode
from benchmarks.parts import PARTS, Bench, Figure


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--runs", type=click.IntRange(min=1), default=2, show_default=True, help="Keep the best of so many runs.")
def main(parts: tuple[str, ...], runs: int) -> None:
    """Print each figure beside its target: all of them, or the parts that are named.

    Exit status: 0 every target is met, 1 one is missed or could not be measured.
    """
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    click.echo(f"Python {platform.python_version()}, {machine}, load {os.getloadavg()[0]:.1f}")
    all_met = True
    with TemporaryDirectory() as folder:
        cache_bytecode(Path(folder, "bytecode"))
        bench = Bench(Path(folder), runs)
        bench.warm_up()
        for part in parts or PARTS:
            for figure in PARTS[part](bench):
                click.echo(_row(figure))
                all_met &= figure.met
    sys.exit(not all_met)


def _row(figure: Figure) -> str:
    places = 2 if figure.unit == "x" else 0
    value = "not run" if figure.value is None else f"{figure.value:,.{places}f} {figure.unit}"
    target = f"at most {figure.at_most}" if figure.at_most else f"at least {figure.at_least}" if figure.at_least else ""
    result = "" if not target or figure.value is None else "met" if figure.met else "MISSED"
    return f"{figure.name:<43}{value:>15}  {target:<14}{result:<8}({figure.basis})"


if __name__ == "__main__":
    main()
