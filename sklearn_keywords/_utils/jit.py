"""The two decorators that compile every kernel, and the cache of compiled code.

A kernel is a loop over plain arrays. It allocates nothing and checks nothing: its
caller does both. Each is serial and releases the GIL, so threads run them side by side.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np
from numba import config, njit
from numba.core.caching import FunctionCache, IndexDataCacheFile

Compiled: TypeAlias = Callable[..., Any]

# Kernels never allocate, so reference counting (_nrt) would only slow calls.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}
JIT_DISABLED = vars(config)["DISABLE_JIT"]


@cache
def _source_digest() -> str:
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class _StampedFiles(IndexDataCacheFile):
    """Stamps the code as well as the index, which numba writes first and apart."""

    def save(self, key: Any, data: Any) -> None:
        super().save(key, (self._source_stamp, data))

    def load(self, key: Any) -> Any:
        stamp, data = super().load(key) or (None, None)
        return data if stamp == self._source_stamp else None


class _PackageCache(FunctionCache):
    """numba's cache, valid for one state of the whole package, and never an error."""

    def __init__(self, function: Compiled) -> None:
        super().__init__(function)
        # numba watches a kernel's own file, but not those of its helpers and constants.
        self._cache_file = _StampedFiles(
            self.cache_path, self._impl.filename_base, _source_digest()
        )

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # a full disk, or an index that could not be mended
            super().save_overload(signature, compiled)


def kernel(function: Compiled) -> Compiled:
    """Compile a function that Python calls, and cache the result on disk."""
    if JIT_DISABLED:

        @wraps(function)
        def interpreted(*arguments: Any) -> Any:
            with np.errstate(over="ignore"):  # hashes wrap around on purpose
                return function(*arguments)

        return interpreted
    compiled = njit(nogil=True, **_OPTIONS)(function)
    # With no writable folder numba refuses to cache; each process then compiles.
    with suppress(RuntimeError):
        compiled._cache = _PackageCache(function)
    return cast(Compiled, compiled)


def helper(function: Compiled) -> Compiled:
    """Compile a function that only kernels call."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "forceinline": True}
    return cast(Compiled, njit(**_OPTIONS, **options)(function))
