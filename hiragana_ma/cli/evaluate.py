"""`hiragana-ma evaluate`."""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

from hiragana_ma.cli.options import add_encoding, add_jobs, add_output, check_output
from hiragana_ma.convert import SCRIPTS
from hiragana_ma.corpus import FORMATS
from hiragana_ma.errors import InputError
from hiragana_ma.evaluate import System, compare_lemmas, evaluate, read_genres
from hiragana_ma.evaluate.peers import PEERS, CommandPeer
from hiragana_ma.evaluate.report import LEMMA_OUTPUTS, OUTPUTS, output_for, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", metavar="[GENRE=]CORPUS", help="a file, a folder or an archive")
    add = partial(parser.add_argument, action="append", default=[])
    add("--model", help=f"a shipped model, a model file or a peer ({', '.join(PEERS)}); may be repeated")
    add("--run", metavar="COMMAND", help="a program that answers as analyze --format jsonl does")
    add("--baseline", metavar="MODEL", help="one to test the others against (default: the first)")
    add("--closed", metavar="GENRE", help="one to leave out of the averages as a closed test")
    parser.add_argument(
        "--lemmas", action="store_true", help="compare lemmas alone (default models: ours and every peer)"
    )
    parser.add_argument(
        "--script", choices=SCRIPTS, default="kana", help="to write the text in (default: kana)"
    )
    parser.add_argument("--corpus-format", choices=FORMATS, help="default: by each file's ending")
    parser.add_argument("--split", help="one of a corpus's own splits, such as test")
    add_encoding(parser)
    parser.add_argument(
        "--data", type=Path, help="the folder of a large model's training text, to look for leaks"
    )
    parser.add_argument("--format", choices=OUTPUTS, help="default: by the output's ending, or else table")
    add_output(parser)
    add_jobs(parser)


def run(options: argparse.Namespace) -> None:
    corpora = list(map(_genre_and_path, options.corpora))
    check_output(options.output, options.force, inputs=[*options.model, *(path for _, path in corpora)])
    output = options.format or output_for(options.output, "table")
    if options.lemmas and (output not in LEMMA_OUTPUTS or options.baseline or options.closed):
        raise InputError(f"--lemmas takes no --baseline or --closed, and gives {', '.join(LEMMA_OUTPUTS)}")
    usual = ["default", "jumandic", *PEERS] if options.lemmas else ["default"]
    systems = [System.named(name, options.data) for name in options.model or ([] if options.run else usual)]
    systems += [System(command, [partial(CommandPeer, command)]) for command in options.run]
    genres = read_genres(
        corpora,
        options.corpus_format,
        script=options.script,
        encoding=options.encoding,
        split=options.split,
        jobs=options.jobs,
    )
    if options.lemmas:
        text = LEMMA_OUTPUTS[output](compare_lemmas(systems, genres))
    else:
        results = evaluate(systems, genres, baselines=options.baseline or None, closed=options.closed)
        text = OUTPUTS[output](results)
    write(text, options.output)


def _genre_and_path(argument: str) -> tuple[str, str]:
    genre, sign, path = argument.partition("=")
    return (genre, path) if sign and not Path(argument).exists() else ("", argument)
