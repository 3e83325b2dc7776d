"""Keeping text as text in a spreadsheet."""

from __future__ import annotations

from typing import TypeVar

Cell = TypeVar("Cell")

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def as_text(cell: Cell) -> Cell | str:
    """A string that a spreadsheet would run as a formula gets an apostrophe before it."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def csv_bytes(text: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it has a byte order mark."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
