"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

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
        "--encoding", type=_encoding, help="of the input, such as cp932 or utf-16 (default: UTF-8)"
    )


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, help="default: standard output")
    parser.add_argument("--force", action="store_true", help="replace the output if there is one")


def add_analyzer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="default", help="a shipped model's name, or a model file")
    parser.add_argument(
        "--spaces",
        choices=SPACES,
        default="boundary",
        help="ignore is for text with stray spaces inside words (default: boundary)",
    )


def analyzer_of(options: argparse.Namespace) -> Analyzer:
    return Analyzer(options.model, spaces=options.spaces)


def add_writing_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--writing-model", default="writing", metavar="FILE", help="one that you have trained"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_job_count, metavar="N", help="processes (default: one for each core)")


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="label on a Dask cluster, such as tcp://127.0.0.1:8786"
    )


def check_output(path: Path | None, force: bool, inputs: Iterable[StrPath]) -> None:
    """Refuse before the work, rather than after it, a file that can't or mustn't be written."""
    if path is None:
        return
    if path.is_dir():
        raise InputError(f"{path} is a folder: name the file to write")
    if any(path.resolve() == Path(source).resolve() for source in inputs):
        raise InputError(f"{path} is also an input: name another file to write")
    if path.exists() and not force:
        raise InputError(f"{path} exists: pass --force to replace it")
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{path} can't be written, as {nearest} is not a writable folder")


def _job_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _encoding(name: str) -> str:
    try:
        return known_encoding(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
