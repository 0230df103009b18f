"""Options that take a share."""

import click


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
