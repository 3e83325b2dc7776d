"""Ways to print an analysis. Each takes one input line and its tokens, and yields pieces of text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from hiragana_ma.formats.conllu import conllu
from hiragana_ma.formats.jsonl import jsonl
from hiragana_ma.formats.juman import juman
from hiragana_ma.formats.mecab import mecab, wakati
from hiragana_ma.formats.table import table
from hiragana_ma.tokens import Token

# The arguments are the line's number, counted from 1, its text and its tokens.
Format = Callable[[int, str, Sequence[Token]], Iterable[str]]

FORMATS: dict[str, Format] = {
    "table": table,
    "jsonl": jsonl,
    "wakati": wakati,
    "mecab": mecab,
    "juman": juman,
    "conllu": conllu,
}
