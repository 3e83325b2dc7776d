"""The loop of the commands that give one result for each input line."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterable

from hiragana_ma.errors import InputError
from hiragana_ma.files import DEFAULT_ENCODING, STANDARD_INPUT, display_name, read_lines


def answer_lines(options: argparse.Namespace, answer: Callable[[int, str], Iterable[str]]) -> None:
    """Print what `answer` makes of each line, and of its number among those of all the files."""
    count = 0
    for path in options.files:
        for number, line in enumerate(read_lines(path, options.encoding or DEFAULT_ENCODING), 1):
            count += 1
            try:
                sys.stdout.writelines(answer(count, line))
            except InputError as error:
                raise InputError.at(display_name(path), number, str(error)) from error
            if path == STANDARD_INPUT:
                # Another program may be waiting for this answer before it sends the next line.
                sys.stdout.flush()
