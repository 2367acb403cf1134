"""Compiles with numba where it is installed. Elsewhere the same source runs as plain Python.

Compiled code keeps to integers, arrays and loops. It also avoids `:=`, which numba cannot type.
"""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
F = TypeVar("F", bound=Callable[..., Any])

COMPILED = find_spec("numba") is not None
_SLOWDOWN = 10  # Uncompiled, a seat gets this many times fewer rollouts.


def compiled(function: F) -> F:
    """Compile a function that makes no array, and so can skip counting references to any."""
    return _compile(function, _nrt=False)


def allocating(function: F) -> F:
    return _compile(function, _nrt=True)


def _compile(function: F, **options: Any) -> F:
    if not COMPILED:
        return function
    from numba import njit

    options.update(nogil=True, fastmath=True, error_model="numpy")
    try:
        return cast(F, njit(cache=True, **options)(function))
    except RuntimeError:  # There is nowhere to write the cache.
        return cast(F, njit(**options)(function))


def affordable(rollouts: int) -> int:
    return rollouts if COMPILED else rollouts // _SLOWDOWN
