"""MeCab's output formats and their codes, as they are with unidic-lite."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from hiragana_ma.compat.nodes import BEGINNING, END, Node, byte_length, fields_of
from hiragana_ma.errors import InputError
from hiragana_ma.per_word import once_per_word


class Formats(NamedTuple):
    node: str = r"%m\t%H\n"
    unknown: str = ""  # as a known word's, if empty
    beginning: str = ""
    end: str = r"EOS\n"
    after_all: str = ""  # of a line's several analyses


_TAGS = r"%F-[0,1,2,3]\t%f[4]\t%f[5]"
OUTPUT_TYPES = {
    "unidic": Formats(rf"%m\t%f[9]\t%f[6]\t%f[7]\t{_TAGS}\t%f[23]\n", rf"%m\t%m\t%m\t%m\t{_TAGS}\t0\n"),
    "chamame": Formats(
        rf"\t%m\t%f[9]\t%f[6]\t%f[7]\t{_TAGS}\n", r"\t%m\t\t\t%m\t%F-[0,1,2,3]\t\t\t0\n", "B", end=""
    ),
    "wakati": Formats("%m ", end=r"\n"),
    "none": Formats("", end=""),
    "": Formats(),
}


class _Place(NamedTuple):
    """A node, or without one an edge of the line."""

    node: Node | None
    status: int
    line: str
    start: int  # in bytes


_Code = Callable[[_Place], object]

_EDGE_FIELDS = ("BOS/EOS", *"*" * 25)
_ESCAPES = dict(zip("0abtnvfrs\\", "\0\a\b\t\n\v\f\r \\", strict=True))
_PIECE = re.compile(
    r"%(?:f|F(?P<between>\\?.))\[(?P<fields>\d+(?:,\d+)*)\]|%ph.|%p?.?|\\.?|[^%\\]+", re.DOTALL
)
_OF_THE_WORD: dict[str, _Code] = {
    "%m": lambda it: it.node.surface if it.node else "",
    "%H": lambda it: it.node.feature_raw if it.node else ",".join(_EDGE_FIELDS),
    "%s": lambda it: it.status,
    "%t": lambda it: it.node.char_type if it.node else 0,
    "%h": lambda it: it.node.posid if it.node else 0,
    "%pl": lambda it: it.node.length if it.node else 0,
    "%%": lambda _: "%",
}
_OF_THE_PLACE: dict[str, _Code] = {
    "%M": lambda it: it.node.white_space + it.node.surface if it.node else "",
    "%pS": lambda it: it.node.white_space if it.node else "",
    "%pL": lambda it: it.node.rlength if it.node else 0,
    "%ps": lambda it: it.start,
    "%pe": lambda it: it.start + (it.node.length if it.node else 0),
    "%S": lambda it: it.line,
    "%L": lambda it: byte_length(it.line),
}


class Layout:
    def __init__(self, formats: Formats) -> None:
        known, unknown = _parse(formats.node), _parse(formats.unknown or formats.node)
        self._of_words = known, unknown
        self._beginning, self._end, self._after_all = map(_parse, formats[2:])
        self._counts_bytes = any(code in _OF_THE_PLACE.values() for code in (*known, *unknown))
        self._of_word = once_per_word(lambda token: self._node(Node(token, ""), "", 0))

    def analysis(self, line: str, nodes: Iterable[Node]) -> Iterator[str]:
        if self._beginning:
            yield _fill(self._beginning, _Place(None, BEGINNING, line, 0))
        if self._counts_bytes:
            end = 0
            for node in nodes:
                end += node.rlength
                yield self._node(node, line, end - node.length)
        else:
            yield from map(self._of_word, [node.token for node in nodes])
        yield _fill(self._end, _Place(None, END, line, byte_length(line)))

    def after_all(self, line: str) -> str:
        return _fill(self._after_all, _Place(None, END + 1, line, byte_length(line)))

    def _node(self, node: Node, line: str, start: int) -> str:
        return _fill(self._of_words[node.is_unk], _Place(node, node.stat, line, start))


def _fill(codes: list[_Code], place: _Place) -> str:
    return "".join([str(code(place)) for code in codes])


def _parse(template: str) -> list[_Code]:
    codes: list[_Code] = []
    for piece in _PIECE.finditer(template):
        if piece["fields"]:
            fields = [int(it[:9]) for it in piece["fields"].split(",")]
            if max(fields) >= len(_EDGE_FIELDS):
                raise InputError(f"{piece[0]}: the fields are numbered from 0 to {len(_EDGE_FIELDS) - 1}")
            codes.append(partial(_fields, fields, _literal(piece["between"] or "\t")))
        elif not piece[0].startswith("%"):
            codes.append(partial(_constant, _literal(piece[0])))
        elif code := _OF_THE_WORD.get(piece[0]) or _OF_THE_PLACE.get(piece[0]):
            codes.append(code)
        else:
            supported = " ".join([*_OF_THE_WORD, *_OF_THE_PLACE, "%f[N]", "%FC[N,N]"])
            raise InputError(f"the format code {piece[0]} is not supported; these are: {supported}")
    return codes


def _literal(text: str) -> str:
    if text.startswith("\\") and text[1:] not in _ESCAPES:
        raise InputError(f"the escape {text} is not supported")
    return _ESCAPES[text[1:]] if text.startswith("\\") else text


def _constant(text: str, _: _Place) -> str:
    return text


def _fields(numbers: list[int], between: str, place: _Place) -> str:
    """MeCab leaves out a field that is *, and the separator on each side of it."""
    fields, text, follows_one = fields_of(place.node.token) if place.node else _EDGE_FIELDS, "", False
    for field in (fields[number] if number < len(fields) else "*" for number in numbers):
        text += "" if field == "*" else between * follows_one + field
        follows_one = field != "*"
    return text
