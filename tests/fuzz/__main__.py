"""`python -m tests.fuzz`."""

import sys
import time
import traceback
from itertools import count

import click

from tests.fuzz.exercise import exercise_seed

_SLOW_SECONDS = 3


@click.command()
@click.option("--seconds", default=60, help="How long to go on.")
@click.option("--seed", "first", default=0, help="The first seed; each log has the next.")
def main(seconds, first):
    """Print each different crash once, with its seed, and each log that was slow."""
    end, places = time.monotonic() + seconds, set()
    for seed in count(first):
        start = time.process_time()
        try:
            exercise_seed(seed)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (frame.filename, frame.lineno) not in places:
                places.add((frame.filename, frame.lineno))
                click.echo(f"seed {seed}:\n{traceback.format_exc(-4)}")
        if (took := time.process_time() - start) > _SLOW_SECONDS:
            click.echo(f"seed {seed}: {took:.0f} s")
        if time.monotonic() >= end:
            break
    click.echo(f"{seed - first + 1} logs, {len(places)} different crashes, {time.process_time():.0f} s of CPU")
    sys.exit(bool(places))


if __name__ == "__main__":
    main()
