"""Eight float32 numbers as one value, for loops over topics.

LLVM leaves a loop of twenty steps unvectorised, and that is how long a loop over
topics is. These vectors take `+`, `-` and `*`, and compile to the processor's own
instructions. Rows that they read must be padded to a multiple of `WIDTH`.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from sklearn_keywords._utils.jit import JIT_DISABLED

# Callers leave out the first argument of an intrinsic, which its type cannot say.
intrinsic: Callable[[Any], Any] = extending.intrinsic

WIDTH = 8
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="sklearn_keywords_lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Point at ``array[row, column]``, with numba's bounds check if that is on."""
    array_type = signature.args[0]
    array = context.make_array(array_type)(context, builder, args[0])
    index = [
        context.cast(builder, args[i], signature.args[i], types.intp) for i in (1, 2)
    ]
    pointer = cgutils.get_item_pointer(
        context,
        builder,
        array_type,
        array,
        index,
        boundscheck=context.enable_boundscheck,
    )
    return builder.bitcast(pointer, _VECTOR.as_pointer())


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(_INDEX, WIDTH), order)
    )


@intrinsic
def load(typing: Any, array: Any, row: Any, column: Any) -> Any:
    """Read ``array[row, column : column + WIDTH]``."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return _LANES(array, row, column), build


@intrinsic
def store(typing: Any, array: Any, row: Any, column: Any, value: Any) -> Any:
    """Write ``array[row, column : column + WIDTH]``."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, signature, args), align=4)

    return types.void(array, row, column, value), build


@intrinsic
def splat(typing: Any, number: Any) -> Any:
    """Put one number in every lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = builder.insert_element(_VECTOR(ir.Undefined), args[0], _INDEX(0))
        return _shuffle(builder, vector, [0] * WIDTH)

    return _LANES(types.float32), build


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    """Add up the lanes, always in the same order."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = args[0]
        for step in (4, 2, 1):
            vector = builder.fadd(
                vector, _shuffle(builder, vector, [i ^ step for i in range(WIDTH)])
            )
        return builder.extract_element(vector, _INDEX(0))

    return types.float32(lanes), build


def _lane_by_lane(instruction: Callable[..., Any]) -> Any:
    def typed(typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return instruction(builder, *args)

        return _LANES(left, right), build

    return intrinsic(typed)


def _overload(symbol: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    operation = _lane_by_lane(instruction)

    @overload(symbol, inline="always")
    def implement(left, right):  # type: ignore[no-untyped-def]
        if left == right == _LANES:
            return lambda left, right: operation(left, right)
        return None


maximum = _lane_by_lane(
    lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b)
)
_overload(operator.add, ir.IRBuilder.fadd)
_overload(operator.sub, ir.IRBuilder.fsub)
_overload(operator.mul, ir.IRBuilder.fmul)


if JIT_DISABLED:  # the same five operations, for the interpreter

    def load(array: Any, row: int, column: int) -> Any:
        return array[row, column : column + WIDTH]

    def store(array: Any, row: int, column: int, value: Any) -> None:
        array[row, column : column + WIDTH] = value

    splat = np.float32
    total = np.sum
    maximum = np.maximum
