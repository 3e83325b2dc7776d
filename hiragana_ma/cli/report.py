"""`hiragana-ma report`."""

from __future__ import annotations

import argparse
from pathlib import Path

from hiragana_ma.cli.options import add_output, check_output
from hiragana_ma.evaluate import Results
from hiragana_ma.evaluate.report import OUTPUTS, RESULTS_FILE, output_for, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", type=Path, metavar="RESULTS", help="evaluate's JSON, or a chain's folder")
    parser.add_argument("--format", choices=OUTPUTS, help="default: by the output's ending, or else markdown")
    add_output(parser)


def run(options: argparse.Namespace) -> None:
    source = options.results / RESULTS_FILE if options.results.is_dir() else options.results
    results = Results.load(source)
    check_output(options.output, options.force, inputs=[source])
    text = OUTPUTS[options.format or output_for(options.output, "markdown")](results)
    write(text, options.output)
