"""Options and kinds of value that several commands take."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]


class Whole(click.IntRange):
    name = "n"  # Help would call its value INTEGER RANGE.


COUNT = Whole(min=0)
POSITIVE = Whole(min=1)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)


def share(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    """The callback of an option that takes a share, as 0.8 or 80%."""
    if text is None:
        return None
    try:
        value = float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise click.BadParameter(f"{text!r} is not a share. Give one like 0.8 or 80%.")
    return value


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda made, option: option(made), reversed(options), command)


file_options = together(
    click.option(
        "--paper", type=Path, metavar="FILE", help="The paper, if the likeliest is not it."
    ),
    click.option("--include", multiple=True, metavar="GLOB", help="Read these files as evidence."),
    click.option("--exclude", multiple=True, metavar="GLOB", help="Leave these files out."),
)


# Who labels a round, for claims and criteria alike.
overlap_options = together(
    click.option(
        "--repeats",
        type=COUNT,
        default=0,
        help="Each person gets N of their own items again, under new ids.",
    ),
    click.option(
        "--raters",
        type=POSITIVE,
        metavar="K",
        help="The first K people to reach an item label it. [default: everyone]",
    ),
    click.option(
        "--annotator",
        "team",
        multiple=True,
        metavar="NAME",
        help="Only these take part; repeat it.",
    ),
    click.option(
        "--check-share",
        metavar="SHARE",
        default="0",
        callback=share,
        help="The part of agreed items that an adjudicator checks too.",
    ),
)
