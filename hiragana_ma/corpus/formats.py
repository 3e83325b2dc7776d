"""The table of corpus formats, and the one function that reads them all."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

from hiragana_ma.corpus.readers import (
    aozora,
    bccwj,
    conllu,
    knp,
    mecab,
    openchj,
    ruby,
    spellings,
    text,
    wikipedia,
)
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.corpus.sources import Source, find_sources, is_collection, plain_name
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath, display_name


@dataclass(frozen=True)
class Format:
    name: str
    read: Callable[[Source, str], Iterator[Record]]
    ending: str  # a file with this ending is taken to be in this format
    other_endings: tuple[str, ...] = ()  # also read from a folder or archive, once the format is named
    recorded_as: str = ""  # the format of a record's lines, where it is not this one
    in_collections: bool = True  # whether a folder or archive gives these files unasked

    def records(self, source: Source, encoding: str | None) -> Iterator[Record]:
        return self.read(source, encoding or "")


FORMATS: Mapping[str, Format] = {
    format.name: format
    for format in (
        Format("text", text.read, ".txt"),
        Format("wikipedia", wikipedia.read, ".xml", recorded_as="text"),
        Format("aozora", aozora.read, ".aozora", (".txt",), recorded_as="ruby"),
        Format("conllu", conllu.read, ".conllu"),
        Format("knp", knp.read, ".knp"),
        Format("mecab", mecab.read, ".mecab", (".txt",)),
        Format("openchj", openchj.read, ".openchj", (".txt", ".tsv")),
        Format("bccwj", bccwj.read, ".bccwj", (".txt", ".tsv")),
        Format("ruby", ruby.read, ".ruby", (".txt",)),
        # Folders hold all sorts of JSON Lines, the converter's output among them.
        Format("spellings", spellings.read, ".jsonl", in_collections=False),
    )
}
_BY_ENDING = {format.ending: format for format in FORMATS.values()}
_COLLECTED = tuple(format.ending for format in FORMATS.values() if format.in_collections)


def format_of(path: StrPath) -> str:
    """The format that a file's name implies: by its ending, and "text" for any other."""
    return _BY_ENDING.get(plain_name(path).suffix.lower(), FORMATS["text"]).name


def genre_in_name(path: StrPath) -> str:
    """news for news--wikinews.txt, and nothing for a name of another form."""
    prefix, dashes, _ = PurePath(path).name.partition("--")
    return prefix if dashes else ""


def read_corpus(
    path: StrPath,
    format: str | None = None,
    *,
    encoding: str | None = None,
    genre: str = "",
    split: str | None = None,
) -> Iterator[Sentence]:
    """Stream the sentences of a file, a folder, a tar or zip archive, or standard input ("-").

    Without `format`, each file's ending decides. A `genre` replaces the one that the corpus or a
    name like GENRE--SOURCE.txt gives. `split="train"` reads only the files listed in id/train.id.
    """
    for source, source_format in corpus_files(path, format, split):
        named_genre = genre_in_name(source.path)
        for sentence, _lines in source_format.records(source, encoding):
            wanted = genre or sentence.genre or named_genre
            yield sentence if sentence.genre == wanted else replace(sentence, genre=wanted)


def corpus_files(
    path: StrPath, format: str | None = None, split: str | None = None
) -> Iterator[tuple[Source, Format]]:
    """The files that `read_corpus` reads, each with its format."""
    if format is not None and format not in FORMATS:
        raise InputError(f"unknown corpus format {format!r}; choose from {', '.join(FORMATS)}")
    endings = (FORMATS[format].ending, *FORMATS[format].other_endings) if format else _COLLECTED
    listed = None if split is None else _official_split(path, split)
    takes_any_name, found = not is_collection(path), False
    for source in find_sources(path):
        if takes_any_name or source.path.suffix.lower() in endings:
            found = True
            if listed is None or source.path.stem in listed:
                yield source, FORMATS[format or format_of(source.path)]
    if not found:
        raise InputError(f"{path}: holds no file ending in {', '.join(endings)}")


def _official_split(path: StrPath, split: str) -> set[str]:
    others = []
    for source in find_sources(path):
        if source.path.parent.name == "id" and source.path.suffix == ".id":
            if source.path.stem == split:
                return {line.strip() for line in source.lines("")}
            others.append(source.path.stem)
    choices = f"; its splits are {', '.join(sorted(others))}" if others else ""
    raise InputError(f"{display_name(path)}: has no id/{split}.id{choices}")
