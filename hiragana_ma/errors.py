"""The errors that users can act on. The command line prints them as one line."""

from __future__ import annotations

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


def import_extra(module: str, extra: str = "train") -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'this needs {module}: in the hiragana-ma checkout, run pip install ".[{extra}]"'
        ) from error
