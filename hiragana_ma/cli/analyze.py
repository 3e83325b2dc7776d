"""`hiragana-ma analyze`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from itertools import tee
from pathlib import Path

from hiragana_ma.analyzer import Analyzer, check_length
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
        # Another program may be waiting for each answer before it sends the next line.
        is_dialogue = not (sys.stdin.seekable() if path == STANDARD_INPUT else Path(path).is_file())
        lines, texts = tee(_lines(path, options.encoding or DEFAULT_ENCODING))
        for tokens, line in zip(
            map(analyzer, texts) if is_dialogue else analyzer.pipe(texts), lines, strict=True
        ):
            count += 1
            sys.stdout.writelines(output_format(count, line, tokens))
            if is_dialogue:
                sys.stdout.flush()


def _lines(path: str, encoding: str) -> Iterator[str]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        try:
            check_length(line)
        except InputError as error:
            raise InputError.at(display_name(path), number, str(error)) from error
        yield line
