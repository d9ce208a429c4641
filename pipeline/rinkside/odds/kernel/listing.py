"""Lists the lanes that are still level, eight at a time: one at a time takes longer than playing their games."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from rinkside.odds.kernel.jit import Array, inlined

# For each pattern of eight marks, as a byte: the places of the marked ones, and how many they are.
_BITS = np.arange(256)[:, None] >> np.arange(8) & 1
_PLACES, _COUNTS = np.argsort(-_BITS, kind="stable").astype(np.uint32), _BITS.sum(axis=1).astype(np.uint8)
_LOW_BITS_TO_TOP_BYTE = np.uint64(0x0102_0408_1020_4080)
# By the bits of a cell: what the CPU must have to shuffle eight, and LLVM's name for doing so.
_SHUFFLES = {32: ("+avx2", "llvm.x86.avx2.permd"), 64: ("+avx512f", "llvm.x86.avx512.permvar.di.512")}


@extending.intrinsic
def _move_eight(typing: Any, source: Any, first: Any, places: Any, target: Any, at: Any) -> Any:
    """`target[at : at + 8] = source[first + places]`: one shuffle where the CPU has it, or else eight copies."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def start(argument: int, index: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            return builder.gep(array.data, [index])

        def as_vector(pointer: Any) -> Any:
            return builder.bitcast(pointer, ir.VectorType(pointer.type.pointee, 8).as_pointer())

        number = ir.IntType(32)
        cells, order, moved = start(0, values[1]), start(2, number(0)), start(3, values[4])
        feature, name = _SHUFFLES[source.dtype.bitwidth]
        if feature in context.codegen().magic_tuple()[2].split(","):
            eight, order = (builder.load(as_vector(pointer), align=4) for pointer in (cells, order))
            shuffle = cgutils.get_or_insert_function(
                builder.module, ir.FunctionType(eight.type, [eight.type] * 2), name
            )
            builder.store(builder.call(shuffle, [eight, builder.zext(order, eight.type)]), as_vector(moved), align=4)
        else:
            for place in map(number, range(8)):
                cell = builder.gep(cells, [builder.load(builder.gep(order, [place]))])
                builder.store(builder.load(cell), builder.gep(moved, [place]))

    return types.none(source, first, places, target, at), emit


@inlined
def keep_marked(marks: Array, count: int, source: Array, kept: Array) -> int:
    """Of the first `count` in `source`, put those marked 1 in `kept`, which may be the same array. Return how many."""
    eights = marks.view(np.uint64)
    listed: Any = 0
    for eight in range(count // 8):
        pattern = eights[eight] * _LOW_BITS_TO_TOP_BYTE >> np.uint64(56)
        _move_eight(source, 8 * eight, _PLACES[pattern], kept, listed)
        listed += _COUNTS[pattern]
    # Each one is written and the count moves on only for a marked one, so there is no branch to mispredict.
    for place in range(count - count % 8, count):
        kept[listed] = source[place]
        listed += marks[place]
    return int(listed)
