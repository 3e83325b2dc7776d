"""`hiragana-ma convert`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from hiragana_ma.cli.options import add_input_files, add_jobs, add_scheduler
from hiragana_ma.convert import SCRIPTS
from hiragana_ma.convert.converter import Choices, Result, convert_all, read_input
from hiragana_ma.convert.output import OUTPUT_FORMATS
from hiragana_ma.corpus import FORMATS
from hiragana_ma.parallel import Executor

_PROBLEMS_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument(
        "--from", dest="corpus_format", choices=FORMATS, help="the input's format (default: by its ending)"
    )
    parser.add_argument("--split", metavar="NAME", help="only the files in the corpus's own id/NAME.id")
    parser.add_argument(
        "--format", choices=OUTPUT_FORMATS, default="text", help="of the output (default: text)"
    )
    parser.add_argument("--script", choices=SCRIPTS, default="kana", help="to write in (default: kana)")
    parser.add_argument(
        "--pos-levels",
        type=int,
        choices=range(1, 5),
        default=1,
        help="of the part of speech in B-/I- labels (default: 1)",
    )
    parser.add_argument(
        "--seed", type=int, help="draw readings by their probability, for training data (default: the best)"
    )
    parser.add_argument(
        "--folder", type=Path, help="keep finished shards here, so that the same command goes on from them"
    )
    add_jobs(parser)
    add_scheduler(parser)


def run(options: argparse.Namespace) -> None:
    sentences = chain.from_iterable(
        read_input(path, options.corpus_format, options.encoding, options.split) for path in options.files
    )
    choices = Choices(options.script, options.format, options.pos_levels, options.seed)
    executor = Executor(options.jobs, options.scheduler)
    # A progress bar would garble results that go to the terminal too.
    quiet = sys.stdout.isatty() or not sys.stderr.isatty()
    with closing(convert_all(sentences, choices, executor, options.folder)) as results:
        _write(tqdm(results, unit=" sentences", disable=quiet), flush=options.jobs == 1)


def _write(results: Iterable[Result], flush: bool) -> None:
    total = unreadable = 0
    problems: list[str] = []
    for output, problem in results:
        print(output, end="", flush=flush)
        total += 1
        unreadable += bool(problem)
        if problem and len(problems) < _PROBLEMS_SHOWN:
            problems.append(problem)
    if unreadable:
        more = [f"and {unreadable - len(problems):,} more"] if unreadable > len(problems) else []
        summary = f"hiragana-ma: {unreadable:,} of {total:,} sentences left empty, for an unreadable word:"
        print(summary, *problems, *more, sep="\n  ", file=sys.stderr)
