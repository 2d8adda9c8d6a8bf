"""Has Numba compile `board.py` and `rules.py` as they stand, and keeps the machine code on disk."""

import hashlib
import inspect
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable
from platformdirs import user_cache_dir

from engine import board, rules

Function = TypeVar("Function", bound=Callable[..., Any])

UNUSED_DAYS = 30

# Compiled code allocates nothing, so it goes without Numba's costly reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def inlined(function: Function) -> Function:
    """Let compiled code call a function. To Python it stays what it was."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def compiled(signature: Any, *, cached: bool = True) -> Callable[[Function], Function]:
    """Compile a function at once. It lets go of the GIL, so that another thread can stop it."""

    def compile_(function: Function) -> Any:
        if cached and CACHE_FOLDER is not None:
            with suppress(OSError):  # On a full disk, the code stays in memory.
                return numba.njit(signature, cache=True, nogil=True, **_OPTIONS)(function)
        return numba.njit(signature, nogil=True, **_OPTIONS)(function)

    return compile_


def _prefetch(_typing: Any, record: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address, number = builder.bitcast(arguments[0], cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, number(0), number(3), number(1)])  # read, keep, data

    return numba.void(record), emit


prefetch = cast(Callable[[Any], None], intrinsic(_prefetch))
"""In compiled code: have the processor fetch a record while it gets on with other work."""


def _byte_at(_typing: Any, _address: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        byte = builder.load(builder.inttoptr(arguments[0], cgutils.voidptr_t))
        return builder.zext(byte, ir.IntType(64))

    return numba.int64(numba.int64), emit


byte_at = cast(Callable[[int], int], intrinsic(_byte_at))
"""In compiled code: read memory by its address, since a record cannot refer to an array."""


def _source_hash() -> str:
    """Numba would notice an edit to a function's own file, but none to the files that it calls."""
    sources = [Path(board.__file__), Path(rules.__file__), *Path(__file__).parent.glob("*.py")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:16]


def _cache_folder() -> Path | None:
    """The first place that can be written to. With none, each process compiles for itself."""
    places = [os.getenv("NUMBA_CACHE_DIR"), user_cache_dir("oware"), os.getenv("OWARE_DATA_DIR")]
    for place in filter(None, places):
        folder = Path(place, "compiled", _source_hash())
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            os.utime(folder)
        except OSError:
            continue
        return folder
    return None


def _remove_unused(cache: Path) -> None:
    """Other installs share the cache, so only code that none has loaded for long is removed.

    Each marks its folder as it starts. Release 0.1.0 does not, but reading a file marks that.
    """
    for folder in cache.glob("[0-9a-f]" * 16):
        with suppress(OSError):  # Another process may be removing it too.
            files = [path.stat() for path in folder.rglob("*") if path.is_file()]
            used = max([folder.stat().st_mtime, *(max(f.st_atime, f.st_mtime) for f in files)])
            if time.time() - used > UNUSED_DAYS * 24 * 60 * 60:
                shutil.rmtree(folder)


CACHE_FOLDER = _cache_folder()
if CACHE_FOLDER is not None:
    numba.config.CACHE_DIR = str(CACHE_FOLDER)  # type: ignore[attr-defined]
    _remove_unused(CACHE_FOLDER.parent)

for _module in (board, rules):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            inlined(_function)
