"""The `hiragana-ma` command. Each subcommand is a module with `add_arguments` and `run`."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from hiragana_ma.errors import HiraganaMaError

COMMANDS = {
    "analyze": "split text into words, with their parts of speech, lemmas and readings",
    "space": "put spaces between phrases",
    "kanji": "write kana text in kanji, or any text in the kanji of a school year",
    "read": "report which words texts use, and how hard they are",
    "serve": "show the reading report on a local web page",
    "adapt": "fit the analyzer to your own text, corrections and words",
    "mecab": "analyze text with MeCab's flags and output",
    "convert": "rewrite kanji-kana text in hiragana, with labels",
    "corpus": "list, download, count and split corpora",
    "train": "train a model or a chain of them from a config",
    "evaluate": "score models and peers by genre, and test their differences",
    "report": "turn an evaluation's results into HTML, Markdown or LaTeX",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Tokens come by the million and form no cycles, so looking for cycles that often is wasted time.
    # So is a last look at all of Numba's objects, as the process ends.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    logging.basicConfig(format="hiragana-ma: %(message)s")
    logging.getLogger("hiragana_ma").setLevel(logging.INFO)
    try:
        options = _parser(arguments).parse_args(arguments)
        import_module(f"{__name__}.{options.command}").run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (HiraganaMaError, OSError) as error:
        print(f"hiragana-ma: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hiragana-ma", description="Morphological analysis of Japanese written in hiragana."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen command is imported, so that none pays for another's libraries.
        if name in arguments[:1]:
            import_module(f"{__name__}.{name}").add_arguments(command)
    return parser
