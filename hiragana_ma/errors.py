"""The errors that users can act on. The command line prints them as one line."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from os import PathLike
from types import ModuleType


class HiraganaMaError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(HiraganaMaError):
    """A file or a setting can't be used as it is."""

    @classmethod
    def at(cls, source: str | PathLike[str], line: int, problem: str) -> InputError:
        return cls(f"{source}, line {line}: {problem}")


class ModelError(HiraganaMaError):
    """A model is missing, damaged, of another kind or from a newer release."""


class MissingExtraError(HiraganaMaError):
    """A feature needs packages that the plain install leaves out."""


class MissingProgramError(HiraganaMaError):
    """Another analyzer is not installed, or doesn't work as it is."""


@contextmanager
def needing_extra(extra: str = "train") -> Iterator[None]:
    """Around imports of optional dependencies: if one is missing, say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'this needs {error.name}: in the hiragana-ma checkout, run pip install ".[{extra}]"'
        ) from error


def import_extra(module: str, extra: str = "train") -> ModuleType:
    with needing_extra(extra):
        return import_module(module)
