"""Numba's decorators, as this package uses them."""

from __future__ import annotations

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, release the GIL, and keep the machine code where a folder is writable."""
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:
        return uncached_kernel(function)


def uncached_kernel(function: Function) -> Function:
    """For kernels that call those of another file, whose edits the cache would miss."""
    return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A step of a kernel. It allocates nothing, so it is spared reference counting."""
    return cast(Function, numba.njit(forceinline=True, error_model="numpy", _nrt=False)(function))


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
