"""Vector operations for Numba kernels. LLVM maps them to whatever the processor has."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 32
WINDOW = 48
_SCORE = ir.IntType(16)
_SCORES = ir.VectorType(_SCORE, LANES)
_BYTES = ir.VectorType(ir.IntType(8), WINDOW)
_INDEX = ir.IntType(32)
_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


class _Vector(types.Type):  # type: ignore[misc]
    """Thirty-two 16-bit scores."""


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, front: Any):
        super().__init__(manager, front, _SCORES)


_VECTOR = _Vector("scores")


def _address(context: Any, builder: Any, array_type: Any, values: Any, kind: Any) -> Any:
    array, index = values
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), kind.as_pointer())


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, LANES), lanes))


@_operation
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values, _SCORES), align=2)

    return _VECTOR(array, types.int64), emit


@_operation
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, array, values[:2], _SCORES), align=2)

    return types.void(array, types.int64, _VECTOR), emit


@_operation
def filled(_: Any, value: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        first = builder.insert_element(_SCORES(None), values[0], _INDEX(0))
        return _shuffle(builder, first, first, [0] * LANES)

    return _VECTOR(types.int16), emit


@_operation
def shifted(_: Any, vector: Any, lanes: Any) -> Any:
    """Moved up by a literal number of lanes, with zeros coming in."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        start = LANES - lanes.literal_value
        return _shuffle(builder, _SCORES(None), values[0], list(range(start, start + LANES)))

    return _VECTOR(_VECTOR, lanes), emit


@_operation
def largest(_: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return _call(builder, f"llvm.vector.reduce.smax.v{LANES}i16", _SCORE, *values)

    return types.int16(_VECTOR), emit


def _lanewise(operation: str) -> Callable[[Any, Any], Any]:
    def typer(_: Any, first: Any, second: Any) -> Any:
        def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
            return _call(builder, f"llvm.{operation}.v{LANES}i16", _SCORES, *values)

        return _VECTOR(_VECTOR, _VECTOR), emit

    return _operation(typer)


add = _lanewise("sadd.sat")
maximum = _lanewise("smax")
subtract_to_zero = _lanewise("usub.sat")


@_operation
def agreement(_: Any, first: Any, first_at: Any, second: Any, second_at: Any) -> Any:
    """Over `WINDOW` bytes, 2 for each that is equal and 1 for each with only the same high half."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        difference = builder.xor(
            builder.load(_address(context, builder, first, values[:2], _BYTES), align=1),
            builder.load(_address(context, builder, second, values[2:], _BYTES), align=1),
        )
        counts = []
        for limit in (1, 16):
            close = builder.icmp_unsigned("<", difference, _BYTES([limit] * WINDOW))
            bits = builder.zext(builder.bitcast(close, ir.IntType(WINDOW)), ir.IntType(64))
            counts.append(builder.ctpop(bits))
        return builder.add(*counts)

    return types.int64(first, types.int64, second, types.int64), emit
