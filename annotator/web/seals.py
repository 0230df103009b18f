"""Unsealing a round, from any page that says it is sealed."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from annotator.study.blinding import seals
from annotator.web.access import current_person, current_study


def add_unseal_route(blueprint: Blueprint, rule: str, back_to: str) -> None:
    """The round is named in the address or in the form. `back_to` is the page that asked."""

    @blueprint.post(rule)
    def unseal(**address: str) -> ResponseReturnValue:
        name = address.get("round_name") or request.form["round"]
        seals.unseal(current_study(), current_person(), name)
        flash("The round is unsealed. Your later labels in it are marked as not blind.", "good")
        return redirect(url_for(back_to, **address), 303)  # type: ignore[arg-type]
