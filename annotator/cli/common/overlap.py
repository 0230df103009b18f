"""The options that say who labels a round, for claims and criteria alike."""

import click

from annotator.cli.common.options import Command
from annotator.cli.common.shares import share

OPTIONS = (
    click.option(
        "--repeats",
        type=click.IntRange(min=0),
        metavar="N",
        default=0,
        help="Hidden repeats for each person.",
    ),
    click.option(
        "--raters",
        type=click.IntRange(min=1),
        metavar="K",
        help="People an item. [default: everyone]",
    ),
    click.option(
        "--annotator", "team", multiple=True, metavar="NAME", help="Only these take part."
    ),
    click.option(
        "--check-share",
        metavar="SHARE",
        default="0",
        callback=share,
        help="The part of agreed items that an adjudicator checks too.",
    ),
)


def overlap_options(command: Command) -> Command:
    for option in reversed(OPTIONS):
        command = option(command)
    return command
