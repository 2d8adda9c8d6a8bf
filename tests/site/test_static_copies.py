"""The copy of the static files in the data folder: whole or absent, and removed once unused."""

import gzip

import pytest
from filelock import FileLock
from servestatic.compress import Compressor

from oware_site.static_files import with_static_files
from tests.support.full_disk import no_space

SCRIPT = b"export const pits = 12;\n" * 50


@pytest.fixture
def start(settings, tmp_path):
    """Does what a release's start does with two small files, and gives the folder of its copy."""
    source = tmp_path / "source"
    for name, contents in ("css/site.css", b"a{color:red}"), ("js/board.js", SCRIPT):
        (source / name).parent.mkdir(parents=True)
        (source / name).write_bytes(contents)
    settings.STATICFILES_DIRS = [source]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]

    def start(version="0123456789"):
        settings.STATIC_ROOT = tmp_path / "static" / version
        with_static_files(None)
        return settings.STATIC_ROOT

    return start


def is_whole(copy):
    compressed = (copy / "js/board.js.gz").read_bytes()
    return (copy / "js/board.js").read_bytes() == gzip.decompress(compressed) == SCRIPT


def test_a_copy_that_fills_the_disk_is_removed_and_made_again(start, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Compressor, "write_data", no_space)
        with pytest.raises(OSError, match="No space"):
            start()
    assert not (tmp_path / "static/0123456789").exists()
    assert is_whole(start())


@pytest.mark.parametrize("name", ["js/board.js", "js/board.js.gz"])
def test_a_copy_with_an_empty_file_is_made_again_though_it_was_marked_as_done(start, name):
    (start() / name).write_bytes(b"")
    assert is_whole(start())


def test_a_whole_copy_is_not_made_again(start, tmp_path):
    start()
    (tmp_path / "source/js/board.js").unlink()
    assert is_whole(start())


def test_another_releases_copy_is_removed_unless_a_process_serves_it(start, tmp_path):
    served, folder = start("aaaaaaaaaa"), tmp_path / "static"
    (folder / "bbbbbbbbbb/js").mkdir(parents=True)
    for name in ("bbbbbbbbbb/js/board.js", "bbbbbbbbbb.done", "bbbbbbbbbb.lock", "notes.txt"):
        (folder / name).touch()
    with FileLock(folder / "bbbbbbbbbb.0.in-use"):
        start()
        assert (folder / "bbbbbbbbbb/js/board.js").exists()
    start()
    assert not list(folder.glob("b*"))
    assert is_whole(served)
    assert (folder / "notes.txt").exists()
