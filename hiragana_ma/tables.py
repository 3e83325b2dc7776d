"""Dataclasses from TOML or JSON tables, with a message that places each mistake."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from hiragana_ma.errors import InputError

Table = TypeVar("Table")


def from_table(kind: type[Table], table: object, place: str) -> Table:
    """Refuses unknown keys, missing ones and wrong types, however deep they lie."""
    if not isinstance(table, Mapping):
        raise InputError(f"{place}: expected a table of keys and values, not {table!r}")
    hints = get_type_hints(kind)
    values = {}
    for key, value in table.items():
        check_choice(key, hints, f"{place}: unknown key")
        values[key] = _convert(hints[key], value, place, key)
    for required in fields(kind):  # type: ignore[arg-type]
        if required.name not in table and required.default is required.default_factory is MISSING:
            raise InputError(f"{place}: {required.name} is missing")
    try:
        return kind(**values)
    except (ValueError, InputError) as error:
        raise InputError(f"{place}: {error}") from error


def check_choice(name: str, choices: Collection[str], problem: str) -> None:
    if name not in choices:
        likely = get_close_matches(name, list(choices), n=1) or choices
        raise InputError(f"{problem} {name!r}" + (f"; did you mean {' or '.join(likely)}?" if likely else ""))


def _convert(hint: Any, value: Any, place: str, key: str) -> Any:
    options = get_args(hint) if isinstance(hint, UnionType) else (hint,)
    for option in options:
        origin = get_origin(option) or option
        if option is Any:
            return value
        if isinstance(option, type) and is_dataclass(option):
            if isinstance(value, Mapping) or (set(options) <= {option, NoneType} and value is not None):
                return from_table(option, value, f"{place}, {key}")
        elif origin in (list, Sequence) and type(value) is list:
            item_name = key.removesuffix("s")
            return [
                _convert(get_args(option)[0], it, place, f"{item_name} {n}") for n, it in enumerate(value, 1)
            ]
        elif origin is dict and type(value) is dict:
            return {
                name: _convert(get_args(option)[1], it, place, f"{key}.{name}") for name, it in value.items()
            }
        elif type(value) is origin:
            return value
        elif (type(value), origin) == (int, float):
            return float(value)
    names = dict.fromkeys(_type_name(option) for option in options if option is not NoneType)
    raise InputError(f"{place}: {key} must be of type {' or '.join(names)}, not {value!r}")


def _type_name(hint: Any) -> str:
    origin = get_origin(hint) or hint
    return (
        "table"
        if origin is dict or is_dataclass(origin)
        else "list"
        if origin is Sequence
        else origin.__name__
    )
