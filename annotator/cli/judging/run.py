"""`whichrun run`: an agent on a task, blind to the task's reference findings."""

from pathlib import Path
from shlex import quote

import click

from annotator.cli import INTERRUPTED
from annotator.cli.common.console import say, tell
from annotator.cli.common.options import FOLDER, POSITIVE
from annotator.runs.blind_runs import DEFAULT_SECONDS, run_blind
from annotator.runs.tasks import write_manifest


@click.command("run")
@click.argument("task", type=FOLDER)
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--out", required=True, metavar="RUN", type=click.Path(path_type=Path), help="A new folder."
)
@click.option("--agent", required=True, metavar="NAME", help="The agent's name, for the receipt.")
@click.option("--model", default="", metavar="NAME", help="The agent's model, for the receipt.")
@click.option(
    "--timeout",
    type=POSITIVE,
    default=DEFAULT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="The agent's time limit.",
)
@click.option(
    "--write-manifest",
    "new_manifest",
    is_flag=True,
    help="For a task of your own: first list its data as they are now.",
)
def run_command(
    task: Path,
    command: tuple[str, ...],
    out: Path,
    agent: str,
    model: str,
    timeout: int,
    new_manifest: bool,
) -> None:
    """Run an agent on a task in a blind workspace, and freeze the run with a receipt.

    COMMAND starts in the workspace, with {workspace}, {prompt}, {output} and {run_root} replaced by
    their paths. This is no sandbox: the command can read and do all that you can. To confine it,
    give a container's command, as in

    \b
        -- docker run --rm --init -v {workspace}:/work -w /work IMAGE
    """
    if not agent.strip():
        raise click.BadParameter("Give the agent a name.", param_hint="--agent")
    if new_manifest:
        write_manifest(task)
    tell(
        f"Running {agent} in {out}, with no sandbox. It writes to stdout.txt and stderr.txt there."
    )
    receipt = run_blind(task, out, agent.strip(), command, model=model, seconds=timeout)
    for problem in receipt["problems"]:
        tell(problem)
    say(f"{out}: {receipt['status'].replace('_', ' ')}.")
    if receipt["problems"]:
        click.get_current_context().exit(INTERRUPTED if receipt["interrupted"] else 1)
    run, results = quote(str(out)), quote(str(out / receipt["output_path"]))
    tell(f"Next: `whichrun check {results}`, or `whichrun judges grade {run}`.")
