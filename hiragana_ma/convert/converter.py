"""Converting whole files: what is read, and the work that each process does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hiragana_ma.convert.output import OUTPUT_FORMATS, Conversion
from hiragana_ma.convert.scripts import UnreadableError, rewrite
from hiragana_ma.convert.teacher import Teacher
from hiragana_ma.corpus import Sentence, format_of, is_collection, read_corpus
from hiragana_ma.files import DEFAULT_ENCODING, StrPath, display_name, read_lines


class PlacedSentence(NamedTuple):
    place: str  # as a report names it: "a.txt, line 3"
    sentence: Sentence


class Result(NamedTuple):
    output: str
    problem: str = ""  # where and why, if the sentence was left empty


def read_input(
    path: StrPath, corpus_format: str | None = None, encoding: str | None = None, split: str | None = None
) -> Iterator[PlacedSentence]:
    """A corpus's sentences, or every line of a plain text file, the empty ones too."""
    if (corpus_format or format_of(path)) == "text" and split is None and not is_collection(path):
        unit = "line"
        sentences: Iterator[Sentence] = map(Sentence, read_lines(path, encoding or DEFAULT_ENCODING))
    else:
        unit = "sentence"
        sentences = read_corpus(path, corpus_format, encoding=encoding, split=split)
    for number, sentence in enumerate(sentences, 1):
        yield PlacedSentence(f"{display_name(path)}, {unit} {number}", sentence)


class Converter:
    """Labels a sentence, rewrites it and formats it, so that only a string leaves a worker process."""

    def __init__(self, script: str, output_format: str, pos_levels: int, seed: int | None) -> None:
        self._teacher = Teacher(seed)
        self._script = script
        self._format = OUTPUT_FORMATS[output_format]
        self._pos_levels = pos_levels

    def __call__(self, placed: PlacedSentence) -> Result:
        place, sentence = placed
        try:
            rewritten = rewrite(self._teacher.annotate(sentence), self._script)
        except UnreadableError as error:
            empty = Conversion(sentence.text, Sentence(""), str(error))
            return Result(self._format(empty, self._pos_levels), f"{place}: {error}")
        return Result(self._format(Conversion(sentence.text, rewritten), self._pos_levels))
