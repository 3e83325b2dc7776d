"""Score readers of kanji-kana text by the share of sentences that they read wholly right.

    python experiments/score_readings.py children-test.txt ita-test.txt

The files are in the `ruby` corpus format. A reader gets the bare text, never the ruby.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from hiragana_ma import Analyzer
from hiragana_ma.convert import Teacher, UnreadableError, rewrite
from hiragana_ma.corpus import read_corpus
from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.errors import HiraganaMaError, InputError, import_extra
from hiragana_ma.text.characters import has_kanji, to_hiragana

Reader = Callable[[str], str]  # from text to the same text in hiragana


def converter() -> Reader:
    teacher = Teacher()

    def read(text: str) -> str:
        try:
            return rewrite(teacher.annotate(Sentence(text)), "kana").text
        except UnreadableError:
            return ""

    return read


def plain_mecab() -> Reader:
    tagger = import_extra("fugashi").Tagger()

    def read(text: str) -> str:
        spellings = (
            node.white_space + ((has_kanji(node.surface) and node.feature.kana) or node.surface)
            for node in tagger(text)
        )
        return to_hiragana("".join(spellings))

    return read


def analyzer() -> Reader:
    analyze = Analyzer()

    def read(text: str) -> str:
        for token in reversed(analyze(text)):
            if has_kanji(token.surface) and token.reading:
                text = text[: token.start] + token.reading + text[token.end :]
        return to_hiragana(text)

    return read


READERS: dict[str, Callable[[], Reader]] = {
    "mecab": plain_mecab,
    "converter": converter,
    "analyzer": analyzer,
}


def printed_reading(sentence: Sentence) -> str:
    text = sentence.text
    for start, end, reading in reversed(sentence.ruby):
        text = text[:start] + reading + text[end:]
    return to_hiragana(text)


def percent_right(read: Reader, sentences: Sequence[Sentence]) -> float:
    return (
        100 * sum(read(sentence.text) == printed_reading(sentence) for sentence in sentences) / len(sentences)
    )


def print_scores(paths: Sequence[Path], names: Sequence[str]) -> None:
    readers = [READERS[name]() for name in names]
    print("file", "sentences", *names, sep="\t")
    for path in paths:
        sentences = list(read_corpus(path, "ruby"))
        if not sentences:
            raise InputError(f"{path}: holds no sentences")
        print(
            path.name,
            len(sentences),
            *(f"{percent_right(read, sentences):.1f}" for read in readers),
            sep="\t",
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--reader", action="append", choices=READERS, help="may be repeated (default: all)")
    options = parser.parse_args()
    try:
        print_scores(options.files, options.reader or list(READERS))
    except HiraganaMaError as error:
        raise SystemExit(f"{parser.prog}: {error}") from None


if __name__ == "__main__":
    main()
