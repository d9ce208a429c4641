"""How kernel functions are compiled and cached, and the aligned arrays that they work in."""

import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from math import prod
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import extending
from numba.core import caching
from numpy.typing import DTypeLike, NDArray

from rinkside.odds.kernel.compiler import pipeline

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# With no allocation there is no need for reference counts or for checks on division, which slow the compiler too.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": pipeline(independent=False),
}
_INLINED = _OPTIONS | {"forceinline": True}
_VECTORISED = _INLINED | {"pipeline_class": pipeline(independent=True)}
_CACHE_LINE = 64
_PACKAGE = Path(__file__).parent.parent.parent
_IMPORT = re.compile(r"^(?:from|import) rinkside\.([\w.]+)(?: import (\([^)]*\)|.*))?", re.MULTILINE)


def kernel_sources(package: Path = _PACKAGE) -> dict[Path, str]:
    """The kernel's files and every file of ours that they import, however indirectly, each with its text.

    Constants are compiled in from wherever they live, so the imports are followed and no list is kept.
    """
    sources: dict[Path, str] = {}
    waiting = list((package / "odds" / "kernel").rglob("*.py"))
    while waiting:
        if (file := waiting.pop()) in sources or not file.is_file():
            continue
        sources[file] = file.read_text(encoding="utf-8")
        waiting.append(file.with_name("__init__.py"))
        for module, names in _IMPORT.findall(sources[file]):
            path = package.joinpath(*module.split("."))
            for place in [path, *(path / name for name in re.findall(r"\b[a-z]\w*", names))]:
                waiting += [place.with_suffix(".py"), place / "__init__.py"]
    return sources


def sources_digest(package: Path = _PACKAGE) -> str:
    texts = (text for _, text in sorted(kernel_sources(package).items()))
    return blake2b("".join(texts).encode(), digest_size=6).hexdigest()


_DIGEST = sources_digest()


class _QuickCache(caching.FunctionCache):
    """Loads machine code without first importing all of Numba's compiler, which is a fifth of a short command."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


def kernel(function: Function) -> Function:
    """Compile on first call, run without the GIL, and keep the machine code on disk if anywhere is writable."""
    # Numba only notices edits to the function's own file. It names cache files after the function, so this
    # makes an edit to any inlined helper count as well.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    with suppress(RuntimeError):
        compiled._cache = _QuickCache(function)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A helper that is compiled into each kernel that calls it, and stays plain Python for other callers."""
    return cast(Function, extending.register_jitable(**_INLINED)(function))


def vectorised(function: Function) -> Function:
    """An inlined helper whose loop plays many lanes at once. No turn of it may touch what another one writes."""
    return cast(Function, extending.register_jitable(**_VECTORISED)(function))


def chosen_by_type(choose: Callable[[Any], Callable[..., Any]]) -> Callable[[Function], Function]:
    """Compile in the function that `choose` picks for the Numba type of the first argument, and no other."""

    def register(stub: Function) -> Function:
        extending.overload(stub, jit_options=_INLINED, strict=False)(lambda first, *_: choose(first))
        return stub

    return register


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Like `np.empty`, but starting on a cache line, so that no vector load straddles two."""
    size = prod(shape) * np.dtype(dtype).itemsize
    block = np.empty(size + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, block, -block.__array_interface__["data"][0] % _CACHE_LINE)
