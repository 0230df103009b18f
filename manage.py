#!/usr/bin/env python3
"""Run whichrun from this checkout, in an environment of its own that is made on first use.

python3 manage.py ARGS    does what the installed `whichrun ARGS` does
python3 manage.py test    runs the tests; further arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def stop(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    raise SystemExit(2)


def set_up(command: list[str], remedy: str) -> None:
    # Standard output is kept for results.
    if subprocess.run(command, stdout=sys.stderr, cwd=CHECKOUT).returncode:
        stop(f"{remedy} The messages above give the cause.")


def install(project: str) -> None:
    print(f"Installing whichrun into {ENVIRONMENT}. This takes a minute or two.", file=sys.stderr)
    set_up(
        [sys.executable, "-m", "venv", str(ENVIRONMENT)],
        "Could not create .venv. On Debian and Ubuntu, install python3-venv and try again.",
    )
    set_up(
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-compile", "-e", project],
        "Could not install the dependencies. Check the network and try again.",
    )


def compile_modules() -> None:
    # pip would compile on one core, with the libraries' tests (75 MB) but not an editable package.
    # A file that does not compile only costs time later, so the exit status is ignored.
    packages = [ENVIRONMENT.name, "whichrun", "annotator", "checker", "labels"]
    options = ["-qq", "-j0", "-x", r"[/\\]tests[/\\]"]
    subprocess.run([str(PYTHON), "-m", "compileall", *options, *packages], cwd=CHECKOUT)


def prepare(testing: bool) -> None:
    """Install again only when the dependencies have changed or the checkout has moved."""
    wanted = hashlib.sha256(
        (CHECKOUT / "pyproject.toml").read_bytes() + os.fsencode(CHECKOUT)
    ).hexdigest()
    core, dev = ENVIRONMENT / "installed-core", ENVIRONMENT / "installed-dev"
    done = {s for s in (core, dev) if PYTHON.exists() and s.is_file() and s.read_text() == wanted}
    stamp = dev if testing else core
    if stamp in done:
        return
    if dev not in done:
        install(".[dev]" if testing else ".")
    # The tests import a small part of what they install, and compile that as they go.
    if not testing:
        compile_modules()
    stamp.write_text(wanted)


def hand_over(arguments: list[str]) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. The child gets Ctrl-C too, and decides what it means.
    signal.signal(signal.SIGINT, lambda *_: None)
    raise SystemExit(subprocess.run(command).returncode)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        stop(f"whichrun needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    prepare(testing)
    if testing:
        # The tests start many processes, and each would compile its imports again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.chdir(CHECKOUT)
        hand_over(
            [
                "-m",
                "pytest",
                "--numprocesses=auto",
                "--maxprocesses=4",
                "--dist=worksteal",
                *arguments[1:],
            ]
        )
    # -P: a submission's own labels.py or checker.py in the current folder must not be imported.
    hand_over(["-P", "-m", "annotator", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
