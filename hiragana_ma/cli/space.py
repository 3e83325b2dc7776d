"""`hiragana-ma space`."""

from __future__ import annotations

import argparse
from functools import partial

from hiragana_ma.cli.lines import answer_lines
from hiragana_ma.cli.options import add_analyzer, add_input_files, add_output, add_writing_model, analyzer_of
from hiragana_ma.learner.spacing import add_spaces
from hiragana_ma.learner.writing_model import SCHOOL, STYLES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument(
        "--style", choices=STYLES, default=SCHOOL, help="as school readers do (the default), or treebanks"
    )
    add_output(parser)
    add_analyzer(parser)
    add_writing_model(parser)


def run(options: argparse.Namespace) -> None:
    space = partial(add_spaces, analyzer=analyzer_of(options), writing_model=options.writing_model)
    answer_lines(options, lambda line: (space(line, options.style), "\n"))
