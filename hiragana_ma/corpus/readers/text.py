"""Plain text: a sentence a line, and a blank line between documents."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.corpus.sources import Source


def read(source: Source, encoding: str) -> Iterator[Record]:
    runs = groupby(source.lines(encoding), key=lambda line: not line or line.isspace())
    documents = (lines for is_blank, lines in runs if not is_blank)
    for number, lines in enumerate(documents, 1):
        document = f"{source.path.as_posix()}:{number}"
        for line in lines:
            yield Record(Sentence(line, document=document), (line,))
