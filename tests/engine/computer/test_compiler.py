import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from numba.core.caching import IndexDataCacheFile

import engine
from engine.computer.compiler import compiled
from tests.support.full_disk import no_space


@pytest.fixture
def cache_folder(tmp_path):
    """Where a copy of the engine, in a home that cannot be written to, keeps its compiled code."""
    source = Path(engine.__file__).parent
    shutil.copytree(source, tmp_path / "engine", ignore=shutil.ignore_patterns("__pycache__"))
    home = tmp_path / "home"
    home.touch()
    environment = os.environ | {"HOME": str(home), "XDG_CACHE_HOME": str(home)}
    environment |= {"NUMBA_CACHE_DIR": "", "OWARE_DATA_DIR": str(tmp_path / "data")}
    ask = "from engine.computer import memory, compiler; print(compiler.CACHE_FOLDER, end='')"
    command = [sys.executable, "-c", ask]
    return lambda: Path(subprocess.check_output(command, cwd=tmp_path, env=environment, text=True))


def test_compiled_code_is_kept_outside_the_install_until_the_rules_change(cache_folder, tmp_path):
    before = cache_folder()
    assert before.is_relative_to(tmp_path / "data")
    assert {path.parents[1] for path in tmp_path.rglob("*.nbc")} == {before}
    with (tmp_path / "engine/rules.py").open("a") as rules:
        rules.write("\n")
    assert cache_folder() != before


def test_compiled_code_is_removed_once_no_install_has_used_it_for_a_month(cache_folder, tmp_path):
    cache, now = tmp_path / "data/compiled", time.time()
    then = now - 31 * 24 * 60 * 60
    started_and_read = {
        "a" * 16: (then, then),
        "b" * 16: (now, then),
        "c" * 16: (then, now),
        "another program's": (then, then),
    }
    for name, (started, read) in started_and_read.items():
        (cache / name).mkdir(parents=True)
        (cache / name / "abapa-13.bin").touch()
        os.utime(cache / name / "abapa-13.bin", (read, then))
        os.utime(cache / name, (started, started))
    kept = {cache_folder().name, "b" * 16, "c" * 16, "another program's"}
    assert {path.name for path in cache.iterdir()} == kept


def test_code_is_compiled_though_the_disk_is_full(monkeypatch):
    monkeypatch.setattr(IndexDataCacheFile, "save", no_space)
    assert compiled("int64(int64)")(lambda seeds: seeds + 1)(4) == 5
