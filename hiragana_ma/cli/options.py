"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from hiragana_ma.adapt.user_words import UserWord, read_user_words
from hiragana_ma.analyzer import SPACES, Analyzer
from hiragana_ma.errors import InputError
from hiragana_ma.files import STANDARD_INPUT, StrPath, known_encoding


def add_input_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        default=[STANDARD_INPUT],
        metavar="FILE",
        help="may be compressed as .gz, .bz2 or .xz (default: standard input)",
    )
    add_encoding(parser)


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, help="of the input, such as cp932 or utf-16 (default: detected)"
    )


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, help="default: standard output")
    parser.add_argument("--force", action="store_true", help="replace the output if there is one")


def add_analyzer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="default", help="a shipped model's name, or a model file")
    add_user_words(parser)
    parser.add_argument(
        "--spaces",
        choices=SPACES,
        default="boundary",
        help="ignore is for text with stray spaces inside words (default: boundary)",
    )


def add_user_words(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-u", "--user-words", action="append", default=[], metavar="FILE", help="more words, as CSV or TSV"
    )


def user_words_of(options: argparse.Namespace) -> list[UserWord]:
    return [word for path in options.user_words for word in read_user_words(path)]


def analyzer_of(options: argparse.Namespace) -> Analyzer:
    return Analyzer(options.model, user_words=user_words_of(options), spaces=options.spaces)


def add_writing_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--writing-model", default="writing", metavar="FILE", help="one that you have trained"
    )


def add_jobs(parser: argparse.ArgumentParser, default: int | None = None) -> None:
    usual = default or "one for each core"
    parser.add_argument(
        "--jobs", type=_job_count, default=default, metavar="N", help=f"processes (default: {usual})"
    )


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="label on a Dask cluster, such as tcp://127.0.0.1:8786"
    )


def check_output(path: Path | None, force: bool, inputs: Iterable[StrPath]) -> None:
    """Refuse before the work, rather than after it, a file that can't or mustn't be written."""
    target = _identity(sys.stdout if path is None else path)
    if target and target in (_identity(sys.stdin if it == STANDARD_INPUT else it) for it in inputs):
        raise InputError(f"{path or 'the output'} is also an input: name another file to write")
    if path is None or path.is_char_device() or path.is_fifo():
        return
    if path.is_dir():
        raise InputError(f"{path} is a folder: name the file to write")
    if path.exists() and not force:
        raise InputError(f"{path} exists: pass --force to replace it")
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{path} can't be written, as {nearest} is not a writable folder")


def _identity(file: StrPath | TextIO) -> tuple[int, int] | None:
    """Of an ordinary file, by whatever name or link it is reached."""
    try:
        status = Path(file).stat() if isinstance(file, str | os.PathLike) else os.fstat(file.fileno())
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _job_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _encoding(name: str) -> str:
    try:
        return known_encoding(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
