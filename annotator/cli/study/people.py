"""`whichrun invite` and `whichrun revoke`."""

from urllib.parse import urlsplit

import click

from annotator.cli.common.console import moment, say, tell
from annotator.cli.common.studies import DEFAULT_ADDRESS, pass_study
from annotator.study import Study
from annotator.study.raters import people
from annotator.study.raters.roles import ROLES


def _base_address(context: click.Context, option: click.Parameter, text: str) -> str:
    try:
        parts = urlsplit(text.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.query or parts.fragment or " " in parts.geturl():
        raise click.BadParameter("give the address people open, like https://example.org/lab.")
    return parts.geturl().rstrip("/")


@click.command("invite")
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice(ROLES, case_sensitive=False),
    help="What they may do. [default: annotator, or the role that the person has]",
)
@click.option(
    "--annotates/--no-annotates",
    default=None,
    help="Whether a lead or adjudicator labels too. A round is then sealed until they finish it.",
)
@click.option(
    "--url",
    "base",
    metavar="BASE",
    default=DEFAULT_ADDRESS,
    show_default=True,
    callback=_base_address,
    help="The address at which the study is served.",
)
@click.option(
    "--days",
    type=float,
    metavar="N",
    default=people.LINK_DAYS,
    show_default=True,
    help="How long the link works.",
)
@pass_study(create=True)
def invite_command(
    study: Study, name: str, role: str | None, annotates: bool | None, base: str, days: float
) -> None:
    """Print a personal sign-in link, for a new person or again for a known one."""
    invitation = people.invite(study, name, role, annotates=annotates, days=days)
    person = invitation.person
    tell(
        f"A link for {person.name} ({person.role}), until {moment(invitation.expires_at)}. "
        "Whoever has it can sign in as them."
    )
    if base == DEFAULT_ADDRESS:
        tell(
            "It opens on this machine while `whichrun serve` runs. For another address, use --url."
        )
    say(f"{base}/sign-in/{invitation.token}")


@click.command("revoke")
@click.argument("name")
@click.option(
    "--deactivate", is_flag=True, help="They are leaving: return their open items to the pool too."
)
@pass_study()
def revoke_command(study: Study, name: str, deactivate: bool) -> None:
    """End a person's links and sign them out. Their labels stay, and `invite` lets them back."""
    if deactivate:
        people.deactivate(study, name)
        say(f"{name} is deactivated. Their labels stay, and their open items are back in the pool.")
    else:
        people.revoke_links(study, name)
        say(f"{name} is signed out, and their links no longer work.")
