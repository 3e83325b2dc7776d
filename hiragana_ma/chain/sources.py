"""One corpus file that a config names, and how to read it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice
from pathlib import Path

from hiragana_ma.corpus import FORMATS, Sentence, read_corpus
from hiragana_ma.corpus.catalog import catalog
from hiragana_ma.corpus.split import PARTS, Split
from hiragana_ma.errors import InputError
from hiragana_ma.files import known_encoding
from hiragana_ma.lattice.training.settings import READINGS, WORDS

WRITING_TOPICS = ("bunsetsu", "phrases", "spaces", "spellings")
_TOPICS = (WORDS, READINGS, *WRITING_TOPICS)


@dataclass(frozen=True)
class Source:
    path: str  # below the data folder; it may have wildcards
    format: str = ""
    encoding: str = ""
    split: str = ""  # one of its publisher's own
    part: str = ""  # that all of it is in, where it is not to be dealt out
    genre: str = ""  # the one to keep, of a file that marks several
    sentences: int = 0  # how many to read at most
    ignore_documents: bool = False
    without_document: str = ""  # the beginning of one to leave out
    corpus: str = ""  # its name in the catalogue, where that is not the file's
    dated: bool = False
    teaches: str = ""
    ignore_lemmas: bool = False

    def __post_init__(self) -> None:
        if self.format and self.format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {self.format!r}")
        if self.encoding:
            known_encoding(self.encoding)
        if self.corpus and self.corpus not in catalog():
            raise ValueError(f"the catalogue has no corpus called {self.corpus!r}")
        if Path(self.path).is_absolute() or not Path(self.path).name:
            raise ValueError(f"path must name files below the data folder, unlike {self.path!r}")
        if self.teaches not in ("", *_TOPICS):
            raise ValueError(f"teaches must be one of {', '.join(_TOPICS)}, not {self.teaches!r}")
        if self.part not in ("", *PARTS):
            raise ValueError(f"part must be one of {', '.join(PARTS)}, not {self.part!r}")
        if self.sentences < 0:
            raise ValueError("sentences must be at least 0")

    def read(self, data: Path, split: Split) -> Iterator[tuple[str, Sentence]]:
        """Each sentence, after the part that it is in."""
        dealt = (pair for pair in self._deal(data, split) if self.genre in ("", pair[1].genre))
        if self.without_document:
            documents = (list(it) for _, it in groupby(dealt, lambda pair: pair[1].document))
            dealt = (
                pair for it in documents if not it[0][1].text.startswith(self.without_document) for pair in it
            )
        for part, sentence in islice(dealt, self.sentences or None):
            if self.ignore_lemmas:
                words = tuple(word._replace(lemma="", base_form="") for word in sentence.words)
                sentence = replace(sentence, words=words)
            yield part, sentence

    def terms(self) -> dict[str, str]:
        name = self.corpus or Path(self.path).name.partition(".")[0]
        known = catalog().get(name)
        return {"corpus": name} | ({"licence": known.licence, "credit": known.credit} if known else {})

    def _deal(self, data: Path, split: Split) -> Iterator[tuple[str, Sentence]]:
        path, format = data / self.path, self.format or None
        encoding = known_encoding(self.encoding) if self.encoding else None
        if self.part or self.split:
            part = self.part or (self.split if self.split in PARTS else "train")
            for sentence in read_corpus(path, format, encoding=encoding, split=self.split or None):
                yield part, sentence
            return
        for _, _, runs in split.deal([path], format, encoding, self.ignore_documents):
            yield from ((part, record.sentence) for part, records in runs for record in records)


def matching_files(sources: Iterable[Source], data: Path, place: str) -> list[Source]:
    """Each file as a source of its own, as the first path to match it says."""
    files: dict[tuple[Path, str, str], Source] = {}
    for source in sources:
        matches = sorted(data.glob(source.path))
        if not matches:
            raise InputError(f"{place}: nothing in {data} matches {source.path}; name its folder with --data")
        for match in matches:
            found = replace(source, path=match.relative_to(data).as_posix())
            files.setdefault((match, source.split, source.genre), found)
    return list(files.values())
