"""Numba's decorators as this package uses them, and memory laid out for its kernels."""

from __future__ import annotations

import logging
import math
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

_CACHE_LINE = 64


def kernel(function: Function) -> Function:
    """Compile on first use, release the GIL, and keep the machine code where a folder is writable."""
    # Numba's cache misses edits in the other files that a kernel uses, so their checksum goes into its name.
    function.__qualname__ += _checksum(function.__module__.removeprefix(f"{__package__}.").partition(".")[0])
    try:
        return _jit(function, nogil=True, cache=True)
    except RuntimeError:
        return _jit(function, nogil=True)


@cache
def _checksum(subpackage: str) -> str:
    sources = sorted(Path(__file__).with_name(subpackage).rglob("*.py"))
    return f"_{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"


def fast_kernel(function: Function) -> Function:
    """An uncached kernel that may add its floats up in any order."""
    return _jit(function, nogil=True, fastmath=True)


def merged(function: Function) -> Function:
    """A step that allocates. As a kernel of its own, all that it calls would be optimized once more."""
    return _jit(function, inline="always")


def inlined(function: Function) -> Function:
    """A step of a kernel. It allocates nothing, so it is spared reference counting."""
    return _jit(function, forceinline=True, _nrt=False, no_cpython_wrapper=True)


def fused(function: Function) -> Function:
    """An inlined step whose products and sums may be done as one instruction, with one rounding."""
    return _jit(function, forceinline=True, _nrt=False, no_cpython_wrapper=True, fastmath={"contract"})


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """An array that starts at a cache line, so that no row of a fitting width lies across two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)


def _jit(function: Function, **options: Any) -> Function:
    # Each wrapper that is left out saves time and memory on the first run.
    options.update(error_model="numpy", no_cfunc_wrapper=True)
    return cast(Function, numba.njit(**options)(function))


def bind(function: Callable[..., Result], fixed: tuple[Any, ...], like: Any) -> Callable[[Any], Result]:
    """A kernel with all but its last argument fixed. That must have exactly the type of `like`.

    This skips Numba's check of every argument's type, which takes a tenth as long as a sentence does.
    """
    signature = tuple(map(numba.typeof, (*fixed, like)))
    return partial(cast(Any, function).compile(signature), *fixed)


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching `array.flat[index]` into the processor's cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        for_reading, keep_close, is_data = map(cgutils.int32_t, (0, 3, 1))
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [address, for_reading, keep_close, is_data])
        return context.get_dummy_value()

    return numba.void(array, index), emit


prefetch: Any = intrinsic(_prefetch)


def announcing_compilation() -> AbstractContextManager[Any]:
    """Within this context, log a line if the cache is cold, since the wait looks like a hang."""
    return cast(AbstractContextManager[Any], event.install_listener("numba:compile", _Announcer()))


class _Announcer(event.Listener):
    announced = False

    def on_start(self, _: event.Event) -> None:
        if not self.announced:
            self.announced = True
            logging.getLogger(__name__).info("compiling for this machine; later runs start at once")

    def on_end(self, _: event.Event) -> None:
        pass
