"""Converting whole files: what is read, and the work that each process does."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from hiragana_ma.convert.output import OUTPUT_FORMATS, Conversion
from hiragana_ma.convert.reading_model import SHIPPED_MODEL
from hiragana_ma.convert.scripts import UnreadableError, rewrite
from hiragana_ma.convert.teacher import Teacher
from hiragana_ma.corpus import Sentence, format_of, is_collection, read_corpus
from hiragana_ma.files import StrPath, display_name, read_lines
from hiragana_ma.model_file import ModelFile, pack_text, unpack_text
from hiragana_ma.parallel import SENTENCES_PER_SHARD, Executor, in_batches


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
        sentences: Iterator[Sentence] = map(Sentence, read_lines(path, encoding))
    else:
        unit = "sentence"
        sentences = read_corpus(path, corpus_format, encoding=encoding, split=split)
    for number, sentence in enumerate(sentences, 1):
        yield PlacedSentence(f"{display_name(path)}, {unit} {number}", sentence)


class Choices(NamedTuple):
    script: str
    output_format: str
    pos_levels: int
    seed: int | None


def convert_all(
    sentences: Iterable[PlacedSentence], choices: Choices, executor: Executor, folder: Path | None = None
) -> Generator[Result, None, None]:
    """In order. With a `folder`, finished shards are kept there and are not converted again."""
    if folder is None:
        yield from executor.map(partial(Converter, choices), sentences)
        return
    made_by = blake2b(SHIPPED_MODEL.read_bytes() + repr((version("hiragana-ma"), choices)).encode()).digest()
    for stored in executor.map_shards(
        partial(_shard_converter, choices),
        in_batches(sentences, SENTENCES_PER_SHARD),
        lambda shard: folder / f"{blake2b(made_by + repr(shard).encode(), digest_size=16).hexdigest()}.npz",
    ):
        yield from map(Result._make, json.loads(unpack_text(stored.arrays["results"])))


def _shard_converter(choices: Choices) -> Callable[[list[PlacedSentence]], ModelFile]:
    convert = Converter(choices)
    return lambda shard: ModelFile(
        "converted-sentences",
        {"results": pack_text(json.dumps(list(map(convert, shard)), ensure_ascii=False))},
    )


class Converter:
    """Labels a sentence, rewrites it and formats it, so that only a string leaves a worker process."""

    def __init__(self, choices: Choices) -> None:
        self._teacher = Teacher(choices.seed)
        self._script = choices.script
        self._format = OUTPUT_FORMATS[choices.output_format]
        self._pos_levels = choices.pos_levels

    def __call__(self, placed: PlacedSentence) -> Result:
        place, sentence = placed
        try:
            rewritten = rewrite(self._teacher.annotate(sentence), self._script)
        except UnreadableError as error:
            empty = Conversion(sentence.text, Sentence(""), str(error))
            return Result(self._format(empty, self._pos_levels), f"{place}: {error}")
        return Result(self._format(Conversion(sentence.text, rewritten), self._pos_levels))
