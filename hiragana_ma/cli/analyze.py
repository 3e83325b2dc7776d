"""`hiragana-ma analyze`."""

from __future__ import annotations

import argparse

from hiragana_ma.cli.lines import answer_lines
from hiragana_ma.cli.options import add_analyzer, add_input_files, analyzer_of
from hiragana_ma.formats import FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument("--format", choices=FORMATS, default="table", help="default: table")
    add_analyzer(parser)


def run(options: argparse.Namespace) -> None:
    analyzer, output_format = analyzer_of(options), FORMATS[options.format]
    answer_lines(options, lambda number, line: output_format(number, line, analyzer(line)))
