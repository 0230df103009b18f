"""Lists what programs may rely on. After adding to it, run `python -m tests.release.surface`."""

import dataclasses
import inspect
import tempfile
from pathlib import Path

import click

import checker
import labels
import whichrun
from annotator.cli import main
from annotator.study import open_study
from annotator.web import create_app
from checker.scoring.registry import SCORERS

RECORD = Path(__file__).with_name("surface.txt")


def commands(group=main, prefix=""):
    found, context = {}, click.Context(group)
    for name in group.list_commands(context):
        found[prefix + name] = command = group.get_command(context, name)
        if isinstance(command, click.Group):
            found |= commands(command, f"{prefix}{name} ")
    return found


def command_lines():
    for name, command in commands().items():
        yield f"command {name}"
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        yield from (f"command {name} argument {n}" for n in range(1, len(arguments) + 1))
        for option in (p for p in command.params if isinstance(p, click.Option)):
            for flag in (*option.opts, *option.secondary_opts):
                yield f"command {name} {flag}"
                yield from (
                    f"command {name} {flag} {c}" for c in getattr(option.type, "choices", ())
                )


def python_lines():
    for package in (checker, labels, whichrun):
        for name in package.__all__:
            yield from member_lines(f"python {package.__name__}.{name}", getattr(package, name))


def member_lines(title, thing):
    yield title
    if dataclasses.is_dataclass(thing):
        yield from (f"{title}.{field.name}" for field in dataclasses.fields(thing))
    elif inspect.isclass(thing):
        for name, member in vars(thing).items():
            if not name.startswith("_"):
                yield from member_lines(f"{title}.{name}", member)
    elif inspect.isfunction(thing):
        parameters = [p for p in inspect.signature(thing).parameters.values() if p.name != "self"]
        for place, given in enumerate(parameters, 1):
            yield f"{title}({given.name})"
            if given.kind is given.POSITIONAL_OR_KEYWORD:
                yield f"{title}({given.name}) at {place}"


def route_lines():
    with tempfile.TemporaryDirectory() as folder, open_study(Path(folder)) as study:
        for rule in create_app(study).url_map.iter_rules():
            yield from (f"route {rule} {method}" for method in rule.methods & {"GET", "POST"})


def current_surface():
    points = (f"scorer {spec.name} {point}" for spec in SCORERS.values() for point in spec.points)
    return {*command_lines(), *python_lines(), *route_lines(), *points}


def recorded_surface():
    return set(RECORD.read_text("utf-8").splitlines())


if __name__ == "__main__":
    # Lines are only ever added.
    RECORD.write_text("\n".join(sorted(recorded_surface() | current_surface())) + "\n", "utf-8")
