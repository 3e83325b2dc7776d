"""`hiragana-ma adapt`."""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

from hiragana_ma.adapt.learning import adapt
from hiragana_ma.adapt.marked import read_corrected, read_partial
from hiragana_ma.cli.options import add_encoding, add_user_words, check_output, user_words_of
from hiragana_ma.corpus import read_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="TEXT", help="the domain's ordinary text, with its kanji")
    add = partial(parser.add_argument, action="append", default=[], metavar="FILE")
    add("--corrected", help="words with spaces between (かえる/動詞/帰る), or a .mecab or .conllu file")
    add("--partial", help="sentences marked in part, in KyTea's notation (ぼ-く|は か え る)")
    add_user_words(parser)
    add_encoding(parser)
    parser.add_argument("--model", default="default", help="to adapt, which may be an adapted one")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model file to write")
    parser.add_argument("--force", action="store_true", help="replace it if there is one")


def run(options: argparse.Namespace) -> None:
    inputs = [*options.files, *options.corrected, *options.partial, *options.user_words, options.model]
    check_output(options.output, options.force, inputs)
    marked = [it for path in options.corrected for it in read_corrected(path, options.encoding)]
    marked += [it for path in options.partial for it in read_partial(path, options.encoding)]
    texts = (it.text for path in options.files for it in read_corpus(path, encoding=options.encoding))
    adapted = adapt(texts, marked, user_words_of(options), model=options.model)
    adapted.save(options.output)
    for it in adapted.trials:
        print(f"Held out from {it.name}: {it.sentences:,} sentences, {it.words:,} words")
        print(f"  wrong words or lemmas before: {it.errors_before:,} ({it.errors_before / it.words:.2%})")
        print(f"  after: {it.errors_after:,} ({it.errors_after / it.words:.2%})")
    if not adapted.trials:
        print("Nothing was held out to measure on, which takes 20 sentences of a kind.")
    print(f"Wrote {options.output}, which has learned from everything. Use it with --model.")
