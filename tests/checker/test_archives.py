import io
import stat
import tarfile
import zipfile

import pytest

from checker import CheckError, archives
from checker.archives import unpack_archive

KINDS = ["zip", "tar.gz"]


def packed(folder, kind, files, link=None):
    path = folder / f"run.{kind}"
    if kind == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
            if link:
                info = zipfile.ZipInfo(link)
                info.external_attr = stat.S_IFLNK << 16
                archive.writestr(info, "paper.md")
        return path
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
        if link:
            info = tarfile.TarInfo(link)
            info.type, info.linkname = tarfile.SYMTYPE, "paper.md"
            archive.addfile(info)
    return path


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("top", ["", "./", "run/", "run\\"])
def test_the_submission_is_found_with_or_without_a_folder_around_it(tmp_path, kind, top):
    files = {f"{top}paper.md": b"text", f"{top}out/r.json": b"{}", "__MACOSX/._x": b""}
    folder = unpack_archive(packed(tmp_path, kind, files), tmp_path / "into")
    assert (folder / "paper.md").read_text() == "text" and (folder / "out/r.json").is_file()


@pytest.mark.parametrize("kind", KINDS)
def test_paths_that_leave_and_links_are_refused(tmp_path, kind):
    for name in ("../out.txt", "a/../../out.txt", "..\\out.txt", f"{tmp_path}/out.txt", "C:out"):
        with pytest.raises(CheckError, match="leaves the archive"):
            unpack_archive(packed(tmp_path, kind, {name: b"x"}), tmp_path / "into")
    assert not list(tmp_path.rglob("out.txt"))
    with pytest.raises(CheckError, match="'best' is a link"):
        unpack_archive(packed(tmp_path, kind, {}, link="best"), tmp_path / "into")


@pytest.mark.parametrize("kind", KINDS)
def test_too_much_is_refused_before_it_is_written(tmp_path, kind, monkeypatch):
    archive = packed(tmp_path, kind, {"zeros": bytes(2_000_000)})
    with pytest.raises(CheckError, match="more than 1 MB"):
        unpack_archive(archive, tmp_path / "into", most_bytes=1_000_000)
    monkeypatch.setattr(archives, "EXPANSION_ALLOWANCE", 0)
    with pytest.raises(CheckError, match="unpacks to more than"):
        unpack_archive(archive, tmp_path / "into")
    assert not list(tmp_path.rglob("zeros"))


def test_a_header_is_not_read_whatever_its_length(tmp_path):
    with pytest.raises(CheckError, match="header"):
        unpack_archive(packed(tmp_path, "tar.gz", {"n" * 5_000_000: b""}), tmp_path / "into")


@pytest.mark.parametrize("kind", KINDS)
def test_damage_is_named(tmp_path, kind):
    archive = packed(tmp_path, kind, {"paper.md": bytes(range(256)) * 50})
    archive.write_bytes(archive.read_bytes()[:200])
    with pytest.raises(CheckError, match=f"run.{kind} cannot be unpacked"):
        unpack_archive(archive, tmp_path / "into")
