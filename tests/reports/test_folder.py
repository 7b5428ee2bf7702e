import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dipstats.errors import DipstatsError
from dipstats.registry.location import MANIFEST
from dipstats.reports import folder
from dipstats.reports.folder import replacing

OLD = {"index.html": "old", "player/1.html": "old", "gone/2.html": "old", "same.css": "same"}
NEW = {"index.html": "new", "player/1.html": "new", "game/3.html": "new", "same.css": "same"}
THEIRS = {"CNAME": "example.org", "player/photo.txt": "mine", "demo/index.html": "another site"}

# Stops at the nth thing done to the disk: dead, as if killed, or with the disk full from then on.
STOPPED = """
import errno, itertools, os, shutil, sys
from pathlib import Path
from dipstats.reports.folder import replacing

root, how, new = Path(sys.argv[1]), sys.argv[2], eval(sys.argv[3])
GROWS = ("open", "os.mkdir", "os.link", "os.rename")

def publish(out, stop):
    count = itertools.count()
    def watch(event, arguments):
        if event in (*GROWS, "os.remove", "os.rmdir", "ctypes.dlopen") and next(count) >= stop:
            if how == "killed":
                os._exit(9)
            if event in GROWS and (event != "open" or "w" in str(arguments[1])):
                raise OSError(errno.ENOSPC, "No space left on device")
    sys.addaudithook(watch)
    try:
        with replacing(out) as draft:
            for name, text in new.items():
                draft.write(name, text)
    except OSError:
        os._exit(9)
    os._exit(0)

for stop in itertools.count():
    out = shutil.copytree(root / "site", root / "tries" / str(stop) / "site")
    if not (child := os.fork()):
        publish(out, stop)
    if not os.waitpid(child, 0)[1]:
        break
"""


def publish(out, files):
    with replacing(out) as draft:
        for name, text in files.items():
            draft.write(name, text)


def contents(out):
    files = (path for path in out.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(out).as_posix(): path.read_text() for path in files}


@pytest.fixture
def site(tmp_path):
    out = tmp_path / "site"
    publish(out, OLD)
    for name, text in THEIRS.items():
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).write_text(text)
    return out


def test_stale_pages_go_and_other_files_stay(site):
    (site / "empty").mkdir()
    (site / "link").symlink_to("nowhere")
    inode = site.stat().st_ino
    publish(site, NEW)
    assert contents(site) == NEW | THEIRS
    assert not (site / "gone").exists()
    assert (site / "empty").is_dir()
    assert (site / "link").readlink() == Path("nowhere")
    assert site.stat().st_ino == inode
    assert list(site.parent.iterdir()) == [site]


@pytest.mark.parametrize("name", ["game/3.html", "game", "game/3.html/inner.txt"])
def test_a_file_of_theirs_in_the_way_stops_the_publish(site, name):
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).write_text("mine")
    with pytest.raises(DipstatsError, match="was not written by dipstats"):
        publish(site, NEW)
    assert contents(site) == OLD | THEIRS | {name: "mine"}


def test_only_files_that_differ_are_written_again(site):
    (site / "player/1.html").unlink()
    before = (site / "same.css").stat()
    publish(site, OLD)
    after = (site / "same.css").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert contents(site) == OLD | THEIRS


def test_a_manifest_cannot_reach_outside_its_folder(site):
    (site.parent / "diary.txt").write_text("mine")
    with (site / MANIFEST).open("a") as manifest:
        manifest.write(f"../diary.txt\n{site.parent / 'diary.txt'}\n")
    publish(site, NEW)
    assert (site.parent / "diary.txt").read_text() == "mine"


def test_a_failure_while_writing_leaves_the_old_site(site):
    with pytest.raises(KeyboardInterrupt), replacing(site) as draft:
        draft.write("index.html", "new")
        raise KeyboardInterrupt
    assert contents(site) == OLD | THEIRS
    assert list(site.parent.iterdir()) == [site]


@pytest.mark.skipif(os.name != "posix", reason="folders swap in one step only on Linux and macOS")
@pytest.mark.parametrize("how", ["killed", "full"])
def test_stopped_at_any_moment_it_leaves_the_old_site_or_the_new(site, how):
    subprocess.run([sys.executable, "-c", STOPPED, site.parent, how, repr(NEW)], check=True)
    left = []
    for out in (site.parent / "tries").glob("*/site"):
        left.append(contents(out))
        assert left[-1] in (OLD | THEIRS, NEW | THEIRS), out
        publish(out, {"index.html": "third"})
        assert contents(out) == {"index.html": "third"} | THEIRS, out
        assert list(out.parent.iterdir()) == [out]
    assert left.count(OLD | THEIRS) > 10
    assert left.count(NEW | THEIRS) > 5


def test_a_disk_that_cannot_swap_is_updated_in_place(site, monkeypatch):
    def refuse(first, second):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(folder, "_exchange", refuse)
    publish(site, NEW)
    assert contents(site) == NEW | THEIRS
