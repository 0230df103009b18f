"""The options of the commands that ask a language model."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from annotator.cli.common.options import POSITIVE, Command, Whole
from annotator.study.raters.models.calls import Pace
from annotator.study.raters.models.endpoint import KEY_SETTING, MAX_REPLY_TOKENS, Endpoint

ONE_DAY = 86_400


def pass_endpoint(reply_tokens: int = MAX_REPLY_TOKENS) -> Callable[[Command], Command]:
    """Add the options, and pass them on as `endpoint` and `pace`."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--url",
            metavar="URL",
            required=True,
            help="The endpoint, such as http://127.0.0.1:8080/v1.",
        )
        @click.option(
            "--model", metavar="NAME", required=True, help="The model's name at that endpoint."
        )
        @click.option(
            "--concurrency",
            type=Whole(1, 256),
            default=Pace().concurrency,
            show_default=True,
            help="Calls at once.",
        )
        @click.option("--per-minute", type=POSITIVE, help="Start at most so many calls a minute.")
        @click.option(
            "--timeout",
            type=Whole(1, ONE_DAY),
            default=120,
            show_default=True,
            help="Seconds to wait for a reply.",
        )
        @click.option(
            "--max-tokens",
            type=POSITIVE,
            help="The limit on a reply. A reasoning model needs thousands, since its reasoning "
            f"counts. [default: {reply_tokens}]",
        )
        @click.option(
            "--plain", is_flag=True, help="Send no temperature, reply format or default limit."
        )
        @wraps(command)
        def run(
            *,
            url: str,
            model: str,
            concurrency: int,
            per_minute: int | None,
            timeout: int,
            max_tokens: int | None,
            plain: bool,
            **others: Any,
        ) -> Any:
            key = os.environ.get(KEY_SETTING, "").strip()
            limit = max_tokens or (None if plain else reply_tokens)
            endpoint = Endpoint(url, model, key, timeout, plain, limit)
            return command(endpoint=endpoint, pace=Pace(concurrency, per_minute), **others)

        return run

    return decorate
