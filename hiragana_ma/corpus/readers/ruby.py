"""Sentences with readings: a document id, a tab, and text marked up as {漢字|かんじ}."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Ruby, Sentence
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError

_TEXT = r"(?:\\.|[^{}|\t\\])++"
_PIECE = re.compile(rf"\{{(?P<base>{_TEXT})\|(?P<reading>{_TEXT})\}}|(?P<plain>{_TEXT})")
_ESCAPED = re.compile(r"\\([{}|\t\\])")
_NEEDS_ESCAPE = re.compile(r"[{}|\t\\]")


def read(source: Source, encoding: str) -> Iterator[Record]:
    for number, line in enumerate(source.lines(encoding), 1):
        if not line.strip():
            continue
        document, _, markup = line.partition("\t")
        try:
            text, ruby = _parse(markup)
        except ValueError as problem:
            raise InputError.at(source.name, number, str(problem)) from None
        yield Record(Sentence(text, ruby=ruby, document=document), (line,))


def as_line(sentence: Sentence) -> str:
    """The line that reads back as this sentence."""
    pieces, done = [sentence.document, "\t"], 0
    for start, end, reading in sentence.ruby:
        before, base = sentence.text[done:start], sentence.text[start:end]
        pieces.append(f"{_escape(before)}{{{_escape(base)}|{_escape(reading)}}}")
        done = end
    return "".join(pieces) + _escape(sentence.text[done:])


def _parse(markup: str) -> tuple[str, tuple[Ruby, ...]]:
    if not markup.strip():
        raise ValueError("expected a document id, a tab and a sentence")
    pieces, ruby, length, position = [], [], 0, 0
    while position < len(markup):
        piece = _PIECE.match(markup, position)
        if piece is None:
            raise ValueError(f"expected text or {{漢字|かんじ}} at {markup[position : position + 20]!r}")
        text = _unescape(piece["plain"] or piece["base"])
        if piece["reading"]:
            ruby.append(Ruby(length, length + len(text), _unescape(piece["reading"])))
        pieces.append(text)
        length, position = length + len(text), piece.end()
    return "".join(pieces), tuple(ruby)


def _escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(r"\1", text) if "\\" in text else text
