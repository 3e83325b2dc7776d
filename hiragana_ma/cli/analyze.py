"""`hiragana-ma analyze`."""

from __future__ import annotations

import argparse
import sys

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.cli.options import add_input_files
from hiragana_ma.errors import InputError
from hiragana_ma.files import DEFAULT_ENCODING, STANDARD_INPUT, display_name, read_lines
from hiragana_ma.formats import FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument("--format", choices=FORMATS, default="table", help="default: table")
    parser.add_argument("--model", default="default", help="a shipped model's name, or a model file")


def run(options: argparse.Namespace) -> None:
    analyzer = Analyzer(options.model)
    output_format = FORMATS[options.format]
    count = 0
    for path in options.files:
        for number, line in enumerate(read_lines(path, options.encoding or DEFAULT_ENCODING), 1):
            try:
                tokens = analyzer(line)
            except InputError as error:
                raise InputError.at(display_name(path), number, str(error)) from error
            count += 1
            sys.stdout.writelines(output_format(count, line, tokens))
            if path == STANDARD_INPUT:
                # Another program may be waiting for this answer before it sends the next line.
                sys.stdout.flush()
