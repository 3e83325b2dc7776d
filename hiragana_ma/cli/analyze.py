"""`hiragana-ma analyze`."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count

from hiragana_ma.cli.lines import Batch, BatchAnswer, answer_batches, answer_lines, may_wait
from hiragana_ma.cli.options import add_analyzer, add_input_files, add_jobs, add_output, analyzer_of
from hiragana_ma.constraints import Constraints, FixedWord
from hiragana_ma.errors import InputError
from hiragana_ma.formats import FORMATS
from hiragana_ma.text.sentences import split_sentences
from hiragana_ma.tokens import Token


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument("--format", choices=FORMATS, default="table", help="default: table")
    manner = parser.add_mutually_exclusive_group().add_argument
    manner(
        "--confidence", action="store_true", help="add each word's chance of being right to a table or jsonl"
    )
    manner("--nbest", type=int, metavar="N", help="give up to so many results for each line, the best first")
    manner("--split", action="store_true", help="the words are already split, with spaces between")
    parser.add_argument("--sentences", action="store_true", help="give a result for each sentence of a line")
    add_jobs(parser, 1)
    add_output(parser)
    add_analyzer(parser)


def run(options: argparse.Namespace) -> None:
    if options.confidence and options.format not in ("table", "jsonl"):
        raise InputError("--confidence needs the format table or jsonl")
    is_plain = not (options.confidence or options.nbest is not None or options.split or options.sentences)
    if options.jobs > 1 and not is_plain:
        raise InputError(
            "--jobs is for a plain analysis, without --confidence, --nbest, --split or --sentences"
        )
    if options.jobs > 1 or (is_plain and not any(map(may_wait, options.files))):
        answer_batches(options, partial(_batch_answer, options), options.jobs)
    else:
        answer_lines(options, _line_answer(options))


def _batch_answer(options: argparse.Namespace) -> BatchAnswer:
    analyzer, output_format = analyzer_of(options), FORMATS[options.format]

    def answer(batch: Batch) -> Iterable[str]:
        first, lines = batch
        return chain.from_iterable(map(output_format, count(first), lines, analyzer.pipe(lines)))

    return answer


def _line_answer(options: argparse.Namespace) -> Callable[[str], Iterable[str]]:
    analyzer, output_format, results = analyzer_of(options), FORMATS[options.format], count(1)

    def analyses(text: str) -> Sequence[Sequence[Token]]:
        if options.nbest is not None:
            return analyzer.nbest(text, options.nbest)
        if options.split:
            words = [FixedWord(*it.span()) for it in re.finditer(r"\S+", text)]
            return [analyzer.constrained(text, Constraints(words))]
        return [analyzer.with_confidence(text) if options.confidence else analyzer(text)]

    def answer(line: str) -> Iterator[str]:
        for text in split_sentences(line) if options.sentences else [line]:
            for tokens in analyses(text):
                yield from output_format(next(results), text, tokens)

    return answer
