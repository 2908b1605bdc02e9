"""Runs many simulated fights and counts what goes wrong, or shows one of them."""

import time
import traceback
from collections import Counter, defaultdict
from functools import partial
from multiprocessing import Pool

import click

from auditor.judging.rules import Level
from tests.simulation.games import GAMES
from tests.simulation.properties import PROPERTIES, Failure, Trial


def failures(trial, only):
    for check in PROPERTIES:
        if only in check.__name__:
            try:
                yield from ((check.__name__, failure) for failure in check(trial))
            except Exception as error:  # A crash is one more thing to count.
                place = traceback.extract_tb(error.__traceback__)[-1]
                what = f"crash: {type(error).__name__} in {place.name}"
                yield check.__name__, Failure(what, None, detail=traceback.format_exc())


def try_seed(game, only, seed):
    trial = Trial(game, seed)
    broken = {(name, failure.what) for name, failure in failures(trial, only)}
    if any(what.startswith("crash") for _, what in broken):
        return seed, broken, Counter()
    audit = trial.legal.audit
    sizes = {"lines": len(trial.legal.fight.lines), "queries": len(audit.standing(Level.QUERY))}
    return seed, broken, Counter(sizes, rolls=len(audit.rolls), unexplained=len(audit.unexplained))


def count(game, seeds, only, jobs, seconds):
    started = time.monotonic()
    seeds_by_kind, totals = defaultdict(lambda: defaultdict(list)), Counter()
    with Pool(jobs) as pool:
        for seed, broken, sizes in pool.imap(partial(try_seed, game, only), seeds, chunksize=10):
            totals += sizes + Counter(fights=1)
            for name, what in broken:
                seeds_by_kind[name][what].append(seed)
            if seconds and time.monotonic() - started > seconds:
                break
    for name in (check.__name__ for check in PROPERTIES if only in check.__name__):
        kinds = sorted(seeds_by_kind[name].items(), key=lambda kind: (-len(kind[1]), kind[0]))
        click.echo(f"{name}: {len({seed for _, failed in kinds for seed in failed})} of {totals['fights']} fail")
        for what, failed in kinds:
            click.echo(f"  {len(failed):5}  {what}  (seeds {' '.join(map(str, failed[:5]))})")
    click.echo(
        f"Legal play, whole roster: {totals['queries']} queries in {totals['lines']} lines; "
        f"{totals['unexplained']} of {totals['rolls']} rolls unexplained"
    )
    return any(seeds_by_kind.values())


def show_run(run):
    click.echo(f"--- roster\n{run.roster}\n--- log ({run.container})\n{run.log}\n--- findings")
    if mistake := run.fight.mistake:
        click.echo(f"planted on line {run.saved[1].get(mistake.line)} by {mistake.speaker}: {mistake.kind}")
    for found in run.audit.findings:
        click.echo(f"line {found.line}: {found.level} {found.rule.name} by {found.speaker}: {found.message}")
    if run.audit.error:
        click.echo(f"unaudited: {run.audit.error}")


def show(game, seed, only):
    trial = Trial(game, seed)
    broken = list(failures(trial, only))
    show_run(next((failure.run for _, failure in broken if failure.run), None) or trial.mistaken)
    for name, failure in broken:
        click.echo(f"FAILS {name}: {failure.what}, line {failure.line}: {failure.detail}")
    return bool(broken)


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--fights", default=200, show_default=True, type=click.IntRange(1), help="How many seeds to try.")
@click.option("--first", default=0, help="The seed to start from.")
@click.option("--seed", type=int, help="Show this seed's roster, log and findings, as they are where it first fails.")
@click.option(
    "--only", default="", help="Check only properties with this in their name, such as `legal` or `one_mistake`."
)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use; one for each core if left out.")
@click.option("--seconds", type=click.IntRange(1), help="Stop after this long, and count the fights tried so far.")
def main(game, fights, first, seed, only, jobs, seconds):
    """Audit simulated fights of GAME, and count the failures by property and rule."""
    if not any(only in check.__name__ for check in PROPERTIES):
        raise click.BadParameter(f"no property has {only!r} in its name", param_hint="--only")
    failed = count(game, range(first, first + fights), only, jobs, seconds) if seed is None else show(game, seed, only)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
