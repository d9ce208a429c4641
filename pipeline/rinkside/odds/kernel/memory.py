"""Arrays for the kernel to fill."""

from math import prod

import numpy as np
from numpy.typing import DTypeLike

from rinkside.odds.kernel.jit import Array

_CACHE_LINE = 64


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Like `np.empty`, but starting on a cache line, so that no vector load straddles two."""
    size = prod(shape) * np.dtype(dtype).itemsize
    block = np.empty(size + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, block, -block.ctypes.data % _CACHE_LINE)
