"""Options that several commands share."""

from pathlib import Path

import click

from auditor.systems import NAMES

roster_option = click.option(
    "--roster",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The characters' sheets. Default: the nearest roster.toml in the log's folder or above.",
)
rules_option = click.option(
    "--rules", type=click.Choice(NAMES, case_sensitive=False), help="The game. Default: told from the log."
)
dm_option = click.option("--dm", metavar="NAME", help="Who runs the fight, where the log does not show it.")
join_option = click.option("--join", is_flag=True, help="Read the files as one fight, such as the pages of a thread.")
character_option = click.option(
    "--character", metavar="NAME", help="Hear one character's appeal: every blow that they took and dealt."
)
