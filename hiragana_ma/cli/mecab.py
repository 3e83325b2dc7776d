"""`hiragana-ma mecab`."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from pathlib import Path

from hiragana_ma.cli.lines import answer_lines
from hiragana_ma.cli.options import add_input_files
from hiragana_ma.compat.flags import add_flags
from hiragana_ma.compat.partial import END_OF_SENTENCE
from hiragana_ma.compat.tagger import Tagger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    add_flags(parser)
    parser.add_argument("-o", "--output", type=Path, help="replaced if there is one, as in MeCab")
    parser.set_defaults(force=True)


def run(options: argparse.Namespace) -> None:
    tagger = Tagger(options)
    waiting: list[str] = []

    def finish() -> Iterable[str]:
        text = "\n".join(waiting)
        waiting.clear()
        return tagger.write(text, options.nbest)

    def answer(line: str) -> Iterable[str]:
        waiting.append(line)
        return () if options.partial and line not in (END_OF_SENTENCE, "") else finish()

    answer_lines(options, answer, lambda: finish() if waiting else ())
