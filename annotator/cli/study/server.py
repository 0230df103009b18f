"""`whichrun start` and `whichrun serve`."""

import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import click

from annotator.cli.common.console import say, tell
from annotator.cli.common.options import Whole
from annotator.cli.common.studies import DEFAULT_PORT, pass_study
from annotator.errors import StudyError
from annotator.study import Study
from annotator.study.workers import Workers
from annotator.web import create_app
from annotator.web.serving import server

LOOPBACK = "127.0.0.1"

port_option = click.option(
    "--port",
    type=Whole(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)


@click.command("start")
@click.argument("folders", nargs=-1, metavar="[FOLDER]...", type=click.Path(path_type=Path))
@port_option
@click.option("--no-browser", is_flag=True, help="Print the sign-in link without opening it.")
@pass_study(create=True)
def start_command(study: Study, folders: Sequence[Path], port: int, no_browser: bool) -> None:
    """Add submissions, draw a round, serve it and print a sign-in link.

    With no FOLDER, a new study gets the bundled examples. Run again, it resumes.
    """
    # Imported here so that `serve` does not wait for the checker to load.
    from annotator.cli.study import mix_ups
    from annotator.study.sampling import first_round

    # First, so that a port in use is found before the long work.
    with server.listen(LOOPBACK, port) as listener, Workers(study, separate=True) as workers:
        if not folders and first_round.is_empty(study):
            tell("No folder was named, so this study uses the bundled examples.")
            folders = mix_ups.bundled_examples()
        mix_ups.refuse_collections(study, folders)
        if drawn := first_round.draw_if_needed(study, _add(study, folders)):
            tell(f"Drew {drawn[1].items} claims as round {drawn[0]!r}.")
        mix_ups.warn_if_mixed_with_examples(study)
        invitation = first_round.invite_first_user(study)
        app = create_app(study, workers=workers)
        link = f"{server.local_url(listener)}/sign-in/{invitation.token}"
        tell(f"The study is kept in {study.folder}. Ctrl-C stops the server.")
        tell(f"Sign in as {invitation.person.name} with this link:")
        say(link)
        if not no_browser:
            # A browser may not return until it has loaded the page, which needs the server.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server.serve(app, listener)


@click.command("serve")
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@port_option
@click.option(
    "--url",
    metavar="BASE",
    help="The address that people use when a reverse proxy stands in front, such as "
    "https://example.org/whichrun.",
)
@pass_study()
def serve_command(study: Study, host: str, port: int, url: str | None) -> None:
    """Serve the study's pages. People sign in with a link from `invite`.

    WHICHRUN_DATABASE_URL puts the study's database on PostgreSQL, here as in every command.
    """
    with server.listen(host, port) as listener, Workers(study, separate=True) as workers:
        app = create_app(study, url, workers)
        local = server.local_url(listener)
        if not url and listener.getsockname()[0] not in (LOOPBACK, "::1"):
            tell("Without TLS, others on the network can read sign-in links. See --url.")
        say(f"Serving at {local}/" + (f" for {url}" if url else ""))
        server.serve(app, listener, behind_proxy=bool(url))


def _add(study: Study, folders: Sequence[Path]) -> list[str]:
    """Add the folders, and return the names of those that are now in the study."""
    from annotator.study.submissions.intake import add_each

    names = []
    for added in add_each(study, folders):
        failed = added.outcome == "failed"
        tell(f"{added.name}: " + ("left out" if failed else f"{added.claims} claims"))
        for warning in added.warnings:
            tell(f"{added.name}: {warning}")
        if not failed:
            names.append(added.name)
    if folders and not names:
        raise StudyError("None of these folders could be added, for the reasons above.")
    return names
