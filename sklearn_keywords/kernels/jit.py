"""The two decorators that compile every kernel."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, cast

from numba import njit
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Compiled: TypeAlias = Callable[..., Any]

# Kernels never allocate, so reference counting (_nrt) would only slow calls.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}


def kernel(function: Compiled) -> Compiled:
    """Compile a function that Python calls, and cache the result on disk."""
    compiled = njit(nogil=True, **_OPTIONS)(function)
    # With no writable folder numba refuses to cache; each process then compiles.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(Compiled, compiled)


def helper(function: Compiled) -> Compiled:
    """Compile a function that only kernels call."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "forceinline": True}
    return cast(Compiled, njit(**_OPTIONS, **options)(function))
