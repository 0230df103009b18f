import re
import subprocess
import sys
import zipfile

from tests.support import servers


def test_the_wheel_reaches_the_labelling_screen_outside_the_checkout(
    browser, tmp_path, monkeypatch
):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=servers.ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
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
