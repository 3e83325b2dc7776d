"""`hiragana-ma serve`."""

from __future__ import annotations

import argparse

from hiragana_ma.cli.options import add_analyzer, analyzer_of
from hiragana_ma.errors import needing_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, for this computer alone")
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 takes any that is free")
    add_analyzer(parser)


def run(options: argparse.Namespace) -> None:
    with needing_extra("web"):
        from hiragana_ma.learner.web.server import serve

    serve(analyzer_of(options), options.host, options.port)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**16:
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not {text!r}")
    return int(text)
