"""Options that several commands share."""

from __future__ import annotations

import argparse
import codecs

from hiragana_ma.files import DEFAULT_ENCODING, STANDARD_INPUT


def add_input_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        default=[STANDARD_INPUT],
        metavar="FILE",
        help="may be compressed as .gz, .bz2 or .xz (default: standard input)",
    )
    parser.add_argument(
        "--encoding", type=_encoding, help="of the input, such as cp932 or utf-16 (default: UTF-8)"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_job_count, metavar="N", help="processes (default: one for each core)")


def _job_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return DEFAULT_ENCODING if codecs.lookup(name).name == "utf-8" else name
