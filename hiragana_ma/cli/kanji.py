"""`hiragana-ma kanji`."""

from __future__ import annotations

import argparse
from functools import partial

from hiragana_ma.cli.lines import answer_lines
from hiragana_ma.cli.options import add_analyzer, add_input_files, add_output, add_writing_model, analyzer_of
from hiragana_ma.learner.kanji import GRADES, write_kanji


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument(
        "--grade",
        type=int,
        choices=GRADES,
        metavar="N",
        help="only the kanji taught by school year 1 to 6; 7 is secondary school, and 0 is none",
    )
    parser.add_argument("--ruby", action="store_true", help="write HTML, with furigana")
    add_output(parser)
    add_analyzer(parser)
    add_writing_model(parser)


def run(options: argparse.Namespace) -> None:
    write = partial(write_kanji, analyzer=analyzer_of(options), writing_model=options.writing_model)
    answer_lines(options, lambda line: (write(line, options.grade, ruby=options.ruby), "\n"))
