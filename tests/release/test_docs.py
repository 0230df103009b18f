"""The docs' commands run, their links lead somewhere, and they name every command."""

import glob
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from annotator.cli import main
from tests.release.surface import commands

CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
PROGRAM = re.compile(r"(?:\$ )?(?:\w+=\S+ )*(?:whichrun|python3 manage\.py) (?!test\b)(.*)")


def shown_commands(page, language):
    """The arguments of each whichrun line in a page's blocks, and the file its output goes to."""
    blocks = re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    for line in "".join(blocks).replace("\\\n", " ").splitlines():
        if found := PROGRAM.fullmatch(line.strip()):
            words = shlex.split(found[1], comments=True)
            end = next((n for n, word in enumerate(words) if word in (">", "|", "&")), len(words))
            yield words[:end], words[end + 1] if words[end : end + 1] == [">"] else None


def expanded(word):
    return sorted(glob.glob(word)) if word.startswith("examples/") else [word]  # noqa: PTH207


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(shown_commands(page, "sh"))], ids=lambda page: page.name
)
def test_the_commands_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    shutil.copytree(CHECKOUT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for words, output in shown_commands(page, "sh"):
        result = CliRunner().invoke(main, [part for word in words for part in expanded(word)])
        assert result.exit_code == 0, (words, result.output, result.exception)
        if output:
            Path(output).write_bytes(result.stdout_bytes)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_that_need_a_server_use_real_options(page):
    known = commands()
    for words, _ in shown_commands(page, "console"):
        command = known.get(" ".join(words[:2])) or known[words[0]]
        options = {name for p in command.params for name in (*p.opts, *p.secondary_opts)}
        used = {word.partition("=")[0] for word in words if word.startswith("--")}
        assert used <= options | {"--help"}


def test_every_command_is_documented_and_every_option_has_help():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    for name, command in commands().items():
        assert re.search(rf"(whichrun |manage\.py |`){name}\b", manual), name
        assert command.help, name
        for option in (p for p in command.params if p.param_type_name == "option"):
            assert option.help or option.show_default, (name, option.name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
