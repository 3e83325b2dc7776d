"""`hiragana-ma corpus`: list, download, count and split corpora."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from hiragana_ma.cli.options import add_input_files
from hiragana_ma.corpus import FORMATS, read_corpus
from hiragana_ma.corpus.catalog import OpenCorpus, catalog, find_corpus
from hiragana_ma.corpus.split import DEFAULT_BLOCK_SIZE, DEFAULT_SHARES, split_corpus
from hiragana_ma.corpus.statistics import Counts, count_by_genre
from hiragana_ma.text.characters import display_width


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    listing = actions.add_parser("list", help="list the open corpora, or describe the named ones")
    listing.add_argument("names", nargs="*", metavar="NAME")
    listing.add_argument("--markdown", action="store_true", help="print every fact as a Markdown table")
    listing.set_defaults(action=_list)

    download = actions.add_parser("download", help="download corpora and verify their checksums")
    download.add_argument("names", nargs="+", metavar="NAME", help="as `corpus list` shows it")
    download.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("data"),
        metavar="DIR",
        help="to put NAME/ in (default: data)",
    )
    download.set_defaults(action=_download)

    stats = actions.add_parser("stats", help="count documents, sentences, words and characters by genre")
    _add_corpus_input(stats)
    stats.add_argument("--split", metavar="NAME", help="only the files in the corpus's own id/NAME.id")
    stats.add_argument("--json", action="store_true", help="print the counts as JSON")
    stats.set_defaults(action=_stats)

    split = actions.add_parser("split", help="split into train, dev and test by document")
    _add_corpus_input(split)
    split.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="a new folder")
    split.add_argument(
        "--shares",
        type=float,
        nargs=3,
        default=DEFAULT_SHARES,
        metavar=("TRAIN", "DEV", "TEST"),
        help="of the documents (default: 80 10 10)",
    )
    split.add_argument("--seed", type=int, default=0, help="another seed gives another split (default: 0)")
    split.add_argument(
        "--block-size",
        type=int,
        default=DEFAULT_BLOCK_SIZE,
        metavar="N",
        help="sentences kept together where there are no documents (default: %(default)s)",
    )
    split.add_argument("--ignore-documents", action="store_true", help="split by block even where there are")
    split.set_defaults(action=_split)


def run(options: argparse.Namespace) -> None:
    options.action(options)


def _add_corpus_input(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument("--format", choices=FORMATS, help="of the input (default: by each file's ending)")
    parser.epilog = "FILE may also be a folder, a tar archive or a zip."


def _list(options: argparse.Namespace) -> None:
    corpora = [find_corpus(name) for name in options.names or catalog()]
    if options.markdown:
        facts = [_facts(corpus) for corpus in corpora]
        for row in (list(facts[0]), ["---"] * len(facts[0]), *(entry.values() for entry in facts)):
            print(f"| {' | '.join(row)} |")
    elif options.names:
        for corpus in corpora:
            _print_table(list(_facts(corpus).items()))
            print()
    else:
        columns = ("name", "download", "labels", "licence")
        _print_table([columns, *([_facts(corpus)[column] for column in columns] for corpus in corpora)])


def _facts(corpus: OpenCorpus) -> dict[str, str]:
    return {
        "name": corpus.name,
        "description": corpus.description,
        "labels": corpus.labels,
        "licence": corpus.licence,
        "credit": corpus.credit,
        "origin": corpus.origin,
        "download": "yes" if corpus.files else "no",
    }


def _download(options: argparse.Namespace) -> None:
    from hiragana_ma.corpus.download import download

    for corpus in [find_corpus(name) for name in options.names]:
        for path in download(corpus, options.output / corpus.name):
            print(path)
        print(f"{corpus.name}: {corpus.licence}. Credit: {corpus.credit}.", file=sys.stderr)


def _stats(options: argparse.Namespace) -> None:
    by_genre = count_by_genre(
        chain.from_iterable(
            read_corpus(path, options.format, encoding=options.encoding, split=options.split)
            for path in options.files
        )
    )
    total = sum(by_genre.values(), Counts())
    if options.json:
        genres = {genre: asdict(counts) for genre, counts in by_genre.items()}
        print(json.dumps({"genres": genres, "total": asdict(total)}, ensure_ascii=False))
        return
    rows = [_stats_row(genre or "(none)", counts) for genre, counts in by_genre.items() if any(by_genre)]
    _print_table([["genre", *asdict(total)], *rows, _stats_row("total", total)], numeric=True)


def _stats_row(name: str, counts: Counts) -> list[str]:
    amounts = (counts.documents, counts.sentences, counts.words, counts.ruby, counts.characters)
    scripts = (counts.hiragana, counts.katakana, counts.kanji)
    shares = [f"{script / max(counts.characters, 1):.1%}" for script in scripts]
    return [name, *(f"{amount:,}" for amount in amounts), *shares]


def _split(options: argparse.Namespace) -> None:
    sentences = split_corpus(
        options.files,
        options.output,
        options.format,
        encoding=options.encoding,
        shares=options.shares,
        seed=options.seed,
        block_size=options.block_size,
        ignore_documents=options.ignore_documents,
    )
    rows = [[str(options.output / part), f"{count:,}"] for part, count in sentences.items()]
    _print_table([["folder", "sentences"], *rows], numeric=True)
    for (part, count), share in zip(sentences.items(), options.shares, strict=True):
        if share and not count:
            advice = "try another --seed, or --ignore-documents with a smaller --block-size"
            print(f"hiragana-ma: {part} is empty, as there are few documents; {advice}", file=sys.stderr)


def _print_table(rows: Sequence[Sequence[str]], numeric: bool = False) -> None:
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - display_width(cell))
            cells.append(padding + cell if numeric and index else cell + padding)
        print("  ".join(cells).rstrip())
