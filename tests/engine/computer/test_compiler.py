import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine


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
