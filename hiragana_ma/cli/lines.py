"""The loop of the commands that give one result for each input line."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from hiragana_ma.analyzer import text_batches
from hiragana_ma.cli.options import check_output
from hiragana_ma.errors import InputError
from hiragana_ma.files import STANDARD_INPUT, display_name, read_lines, writing_text

Batch = tuple[int, list[str]]  # lines, after the first one's number among those of all the files
BatchAnswer = Callable[[Batch], Iterable[str]]

_BATCH_CHARACTERS = 50_000
_PIECES_PER_WRITE = 2000


def answer_lines(
    options: argparse.Namespace,
    answer: Callable[[str], Iterable[str]],
    finish: Callable[[], Iterable[str]] = tuple,
) -> None:
    """Write what `answer` makes of each line, and what `finish` has left at the end of each file."""
    with _output(options) as output:
        for path in options.files:
            # Another program may be waiting for this answer before it sends the next line.
            is_awaited = may_wait(path)
            for number, line in enumerate(read_lines(path, options.encoding), 1):
                try:
                    output.writelines(answer(line))
                except InputError as error:
                    raise InputError.at(display_name(path), number, str(error)) from error
                if is_awaited:
                    output.flush()
            output.writelines(finish())


def answer_batches(options: argparse.Namespace, make_answer: Callable[[], BatchAnswer], jobs: int) -> None:
    """Faster, where nobody waits for each line. With several jobs, `make_answer` must pickle."""
    batches = _batches(chain.from_iterable(read_lines(path, options.encoding) for path in options.files))
    with _output(options) as output:
        if jobs == 1:
            pieces = chain.from_iterable(map(make_answer(), batches))
            # Writing has a cost for each piece, and a huge line's must not all be held.
            while joined := list(islice(pieces, _PIECES_PER_WRITE)):
                output.write("".join(joined))
            return
        from hiragana_ma.parallel import Executor

        answers = Executor(jobs).map(partial(_joining, make_answer), batches, batch_size=1, serial_batches=0)
        with closing(answers):
            output.writelines(answers)


def may_wait(path: str) -> bool:
    return path == STANDARD_INPUT or not Path(path).is_file()


def _output(options: argparse.Namespace) -> AbstractContextManager[TextIO]:
    check_output(options.output, options.force, [*options.files, *options.user_words, options.model])
    return writing_text(options.output)


def _batches(lines: Iterable[str]) -> Iterator[Batch]:
    first = 1
    for batch in text_batches(lines, _BATCH_CHARACTERS):
        yield first, batch
        first += len(batch)


def _joining(make_answer: Callable[[], BatchAnswer]) -> Callable[[Batch], str]:
    answer = make_answer()
    return lambda batch: "".join(answer(batch))
