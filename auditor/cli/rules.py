"""`auditor rules`."""

from difflib import get_close_matches

import click

from auditor import systems
from auditor.cli.output import screen_style
from auditor.errors import InputError
from auditor.judging import COMMON
from auditor.judging.rules import Rule
from auditor.reports.screen import Screen
from auditor.reports.text import listed

_EXAMPLE_COLUMN = 12


@click.command("rules")
@click.argument("name", metavar="[RULE]", required=False)
@click.option("--rules", "game", type=click.Choice(systems.NAMES, case_sensitive=False), help="Only this game's.")
def command(name: str | None, game: str | None) -> None:
    """List the rules, or explain one with a legal and an illegal example. A game's name lists its rules."""
    name = "-".join(name.lower().replace("_", " ").split()) if name else None
    if name in systems.NAMES:
        name, game = None, name
    books, screen = _books(game), Screen(*screen_style())
    if name:
        _explain(screen, books, name)
    else:
        _list(screen, books)
    click.echo(str(screen), nl=False)


def _books(game: str | None) -> dict[str, dict[str, Rule]]:
    books = {"Every game": COMMON.rules}
    for system in map(systems.system_named, [game] if game else systems.NAMES):
        own = {name: rule for name, rule in system.book.rules.items() if rule != COMMON.rules.get(name)}
        books[f"{system.title} (--rules {system.name})"] = own
    return books


def _list(screen: Screen, books: dict[str, dict[str, Rule]]) -> None:
    column = max(len(name) for rules in books.values() for name in rules) + 4
    for title, rules in books.items():
        screen.heading(title)
        screen.pairs([(name, rule.statement) for name, rule in rules.items()], column)
    screen.gap()
    screen.write("`auditor rules RULE` explains one, with examples.", "dim")


def _explain(screen: Screen, books: dict[str, dict[str, Rule]], name: str) -> None:
    found = {title: rules[name] for title, rules in books.items() if name in rules}
    if not found:
        names = sorted({known for rules in books.values() for known in rules})
        near = [known for known in names if name in known.split("-")] or get_close_matches(name, names)
        hint = f" The nearest: {listed(near)}." if near else ""
        raise InputError(f"there is no rule `{name}`.{hint} `auditor rules` lists them all.")
    for title, rule in found.items():
        screen.heading(f"{rule.name}: {title}")
        screen.write(rule.statement, lead="  ")
        screen.gap()
        screen.pairs([("Gives", f"at most a {rule.level}"), ("Basis", rule.basis)], _EXAMPLE_COLUMN)
        for label, example in (("Legal", rule.legal), ("Illegal", rule.illegal)):
            screen.gap()
            lines = example.splitlines()
            screen.pairs([("" if number else label, line) for number, line in enumerate(lines)], _EXAMPLE_COLUMN)
