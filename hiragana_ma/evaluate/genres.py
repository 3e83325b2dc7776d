"""Test text by genre, labelled and written out in one script."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from hiragana_ma.convert import Teacher, UnreadableError, rewrite
from hiragana_ma.convert.scripts import check_script
from hiragana_ma.corpus import Sentence
from hiragana_ma.corpus.formats import corpus_files, genre_in_name
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath
from hiragana_ma.parallel import Executor
from hiragana_ma.text.characters import kanji_in

GOLD, MECAB = "gold", "MeCab"
MACRO, MICRO = "macro", "micro"


@dataclass(frozen=True)
class Genre:
    name: str
    labels: str  # GOLD or MECAB
    script: str
    sentences: list[Sentence] = field(repr=False)
    fingerprints: list[int] = field(repr=False)  # of the sentences as they were given
    unreadable: int = 0  # sentences left out, because the script needs a reading that a word lacks
    kanji_share: float = 1.0  # of the characters as they were given


def read_genres(
    paths: Iterable[StrPath | tuple[str, StrPath]],
    format: str | None = None,
    *,
    script: str = "kana",
    encoding: str | None = None,
    split: str | None = None,
    jobs: int | None = None,
) -> list[Genre]:
    """Corpora as genres. Give (genre, path), or leave the genre to the corpus or else the file's name."""
    found: dict[str, list[tuple[str, Sentence]]] = {}
    for entry in paths:
        name, path = entry if isinstance(entry, tuple) else ("", entry)
        before = sum(map(len, found.values()))
        for genre, labels, sentence in _read(path, format, encoding, split):
            found.setdefault(name or genre, []).append((labels, sentence))
        if sum(map(len, found.values())) == before:
            raise InputError(f"{path}: holds no sentences")
    return [make_genre(name, sentences, script, jobs) for name, sentences in found.items()]


def labels_of(sentence: Sentence, format: str) -> str:
    return GOLD if sentence.words and format != "mecab" else MECAB


def make_genre(name: str, given: list[tuple[str, Sentence]], script: str, jobs: int | None = None) -> Genre:
    """From sentences, each after the kind of its labels. The teacher labels those that have none."""
    check_script(script)
    if name in (MACRO, MICRO):
        raise InputError(f"{name} is the name of an average, so a genre needs another")
    kinds = {labels for labels, _ in given}
    if len(kinds) > 1:
        raise InputError(
            f"{name} has both gold and unlabelled text, which no figure may mix: make two genres"
        )
    sentences = [sentence for _, sentence in given]
    written = Executor(jobs).map(partial(_writer, script), sentences, serial_batches=20)
    kept = [
        (new, old.fingerprint()) for new, old in zip(written, sentences, strict=True) if new and new.words
    ]
    if not kept:
        raise InputError(f"{name} has no test sentence that can be written in {script}")
    text = "".join([sentence.text for sentence in sentences])
    return Genre(
        name,
        kinds.pop(),
        script,
        sentences=[sentence for sentence, _ in kept],
        fingerprints=[fingerprint for _, fingerprint in kept],
        unreadable=len(given) - len(kept),
        kanji_share=len(kanji_in(text)) / len(text),
    )


def _read(
    path: StrPath, format: str | None, encoding: str | None, split: str | None
) -> Iterator[tuple[str, str, Sentence]]:
    stem = Path(path).resolve().name.partition(".")[0] or "text"
    for source, source_format in corpus_files(path, format, split):
        for sentence, _ in source_format.records(source, encoding):
            yield (
                sentence.genre or genre_in_name(source.path) or stem,
                labels_of(sentence, source_format.name),
                sentence,
            )


def _writer(script: str) -> Callable[[Sentence], Sentence | None]:
    teacher = Teacher()

    def write(sentence: Sentence) -> Sentence | None:
        taught = teacher.annotate(sentence)
        if sentence.words:
            # The teacher lends its readings, and none of the labels that are scored.
            pairs = zip(taught.words, sentence.words, strict=True)
            taught = replace(taught, words=tuple(a._replace(pos=b.pos, lemma=b.lemma) for a, b in pairs))
        try:
            return rewrite(taught, script)
        except UnreadableError:
            return None

    return write
