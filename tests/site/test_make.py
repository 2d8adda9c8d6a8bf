"""`make install`, which `make run` begins with, on a PATH that has only stand-ins for Python."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
STAND_IN = """#!/bin/sh
case "$1" in
  --version) echo Python 3.{minor} ;;
  -c) test {minor} -ge 11 ;;
  -m) [ "$3" = --clear ] && rm -rf .venv
      mkdir -p .venv/bin && touch .venv/pyvenv.cfg && ln -s "$0" .venv/bin/python
      printf '#!/bin/sh\\necho 3.{minor} >> installs; test ! -e offline' > .venv/bin/pip
      chmod +x .venv/bin/pip ;;
esac
"""


class Clone:
    def __init__(self, folder):
        self.folder, self.programs = folder, folder / "programs"
        self.programs.mkdir()
        for name in ("Makefile", "pyproject.toml", "constraints.txt"):
            shutil.copy(PROJECT / name, folder)
        for name in ("make", "touch", "rm", "mkdir", "ln", "chmod"):
            (self.programs / name).symlink_to(shutil.which(name))

    def add_python(self, name, minor):
        (self.programs / name).write_text(STAND_IN.format(minor=minor))
        (self.programs / name).chmod(0o755)

    def make(self):
        options = {"cwd": self.folder, "env": {"PATH": str(self.programs)}}
        return subprocess.run(["make", "install"], capture_output=True, text=True, **options)

    @property
    def installs(self):
        return (self.folder / "installs").read_text().split()


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


def test_an_old_python_is_refused_in_words_and_a_newer_one_is_then_found(clone):
    clone.add_python("python3", 10)
    refused = clone.make()
    assert refused.returncode != 0
    assert "needs Python 3.11 or later" in refused.stderr
    assert not (clone.folder / ".venv").exists()

    clone.add_python("python3.12", 12)
    assert [clone.make().returncode for _twice in range(2)] == [0, 0]
    assert clone.installs == ["3.12"]


def test_an_install_that_failed_is_made_afresh(clone):
    clone.add_python("python3.12", 12)
    (offline := clone.folder / "offline").touch()
    assert clone.make().returncode != 0
    offline.unlink()
    clone.add_python("python3", 13)
    assert clone.make().returncode == 0
    assert clone.installs == ["3.12", "3.13"]


def test_an_install_whose_python_has_gone_is_made_afresh(clone):
    clone.add_python("python3.12", 12)
    clone.make()
    (clone.programs / "python3.12").unlink()
    clone.add_python("python3.13", 13)
    assert clone.make().returncode == 0
    assert clone.installs == ["3.12", "3.13"]


def test_new_pins_are_installed_without_starting_again(clone):
    clone.add_python("python3.12", 12)
    clone.make()
    os.utime(clone.folder / ".venv/installed", (0, 0))
    clone.add_python("python3", 13)
    assert clone.make().returncode == 0
    assert clone.installs == ["3.12", "3.12"]
