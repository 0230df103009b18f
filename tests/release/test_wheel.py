import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.release.test_docs import shown_commands
from tests.support import servers
from tests.support.commands import output


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=servers.ROOT, check=True, capture_output=True)
    return next(tmp_path.glob("*.whl"))


def test_the_python_page_runs_from_the_wheel(wheel, tmp_path, monkeypatch):
    shutil.unpack_archive(wheel, tmp_path, "zip")
    shutil.copytree(servers.ROOT / "examples", tmp_path / "examples")
    page = servers.ROOT / "docs/python.md"
    monkeypatch.chdir(tmp_path)
    for words, _ in shown_commands(page, "sh"):
        output(*words)
    blocks = re.findall(r"^```(?:python|pycon)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    script = """if True:
        import doctest, json, os, sys, whichrun
        assert whichrun.__file__.startswith(os.getcwd())
        names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        for block in json.load(sys.stdin):
            if block.startswith(">>>"):
                test = doctest.DocTestParser().get_doctest(block, names, "page", None, 0)
                assert not runner.run(test, clear_globs=False).failed
                names = test.globs
            else:
                exec(block, names)
    """
    # Python looks in the current folder first.
    ran = subprocess.run(
        [sys.executable, "-c", script], input=json.dumps(blocks), text=True, capture_output=True
    )
    assert blocks and ran.returncode == 0, ran.stdout + ran.stderr


def test_the_wheel_reaches_the_labelling_screen_outside_the_checkout(
    wheel, browser, tmp_path, monkeypatch
):
    shutil.unpack_archive(wheel, tmp_path / "installed", "zip")
    # Python looks in the current folder first, so the server runs the wheel's code.
    monkeypatch.setattr(servers, "ROOT", tmp_path / "installed")
    with (
        servers.ServerProcess(tmp_path / "study", "start", "--no-browser") as server,
        browser.new_page() as page,
    ):
        failed = []
        page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
        page.goto(server.address)
        page.click("main button")
        assert re.search(r"\d", page.inner_text("mark"))
        page.goto(f"{server.url}/lead/submissions/")
        (tmp_path / "installed/annotator/bundled/examples").rename(tmp_path / "elsewhere")
        page.reload()
        assert "has moved" in page.inner_text("main")
    assert failed == []
