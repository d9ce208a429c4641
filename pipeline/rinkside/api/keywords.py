"""Turns a function's `**options` into real keyword arguments."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast, get_args

import numpy as np
import pyarrow as pa

from rinkside.api.frames import is_table, tables_as_files
from rinkside.errors import OptionError
from rinkside.jobs.options.flags import declared, given
from rinkside.jobs.options.shared import FilePath, TableSource

Function = TypeVar("Function", bound=Callable[..., Any])


def keywords(function: Function) -> Function:
    """List each option in the signature, refuse an unknown one, and pass on only those that were given."""
    signature = inspect.signature(function)
    *own, rest = signature.parameters.values()
    (options,) = get_args(rest.annotation)
    known = declared(options)
    listed = [
        inspect.Parameter(name, rest.KEYWORD_ONLY, default=option.default, annotation=option.type)
        for name, option in known.items()
    ]

    @wraps(function)
    def call(*arguments: Any, **values: Any) -> Any:
        arguments, values = tuple(map(_plain, arguments)), {name: _plain(value) for name, value in values.items()}
        shared = {name: values.pop(name) for name in known if name in values}
        if unknown := values.keys() - {parameter.name for parameter in own}:
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument {min(unknown)!r}")
        shared = given(options, shared)
        for name, value in shared.items():
            if known[name].type == FilePath | None and is_table(value):
                raise OptionError(f"{name} must be a path. Only games, results, cards and modifiers can be tables.")
        with tables_as_files() as as_file:
            files = {name: as_file(shared[name], name) for name in shared if known[name].type == TableSource | None}
            return function(*arguments, **values, **shared | files)

    vars(call)["__signature__"] = signature.replace(parameters=[*own, *listed])
    return cast(Function, call)


def _plain(value: Any) -> Any:
    """A table's cell or column, from Arrow or NumPy, as Python's own."""
    if isinstance(value, pa.Scalar):
        return value.as_py()
    if isinstance(value, pa.Array | pa.ChunkedArray):
        return value.to_pylist()
    if isinstance(value, np.datetime64):
        return str(value.astype("datetime64[D]"))
    return value.item() if isinstance(value, np.generic) else value
