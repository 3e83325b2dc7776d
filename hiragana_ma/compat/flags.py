"""MeCab's flags, for the command and for `Tagger` alike."""

from __future__ import annotations

import argparse
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from hiragana_ma.adapt.user_words import read_user_words
from hiragana_ma.analyzer import Analyzer
from hiragana_ma.compat.layouts import OUTPUT_TYPES, Formats, Layout
from hiragana_ma.errors import InputError

log = logging.getLogger(__name__)

_FORMAT_FLAGS = {
    "node": ("-F", "--node-format"),
    "unknown": ("-U", "--unk-format"),
    "beginning": ("-B", "--bos-format"),
    "end": ("-E", "--eos-format"),
    "after_all": ("-S", "--eon-format"),
}


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-O", "--output-format-type", default="unidic", metavar="TYPE", help="wakati, chamame, none, or ''")
    for name, flags in _FORMAT_FLAGS.items():
        add(*flags, dest=name, metavar="FORMAT", help="as in MeCab, it needs -O ''")
    add("-N", "--nbest", type=int, default=1, metavar="N", help="give up to so many analyses")
    add("-p", "--partial", action="store_true", help="lines up to EOS are a sentence; a tab fixes a word")
    add("-u", "--userdic", dest="user_words", action="extend", type=_paths, default=[], metavar="CSV")
    add("--model", default="default", help="a shipped model's name, or a model file")


class _Strict(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"unsupported MeCab arguments ({message})")


def parse_flags(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Strict(add_help=False, allow_abbrev=False)
    add_flags(parser)
    return parser.parse_args(arguments)


def layout_of(flags: argparse.Namespace) -> Layout:
    kind = flags.output_format_type
    if kind not in OUTPUT_TYPES:
        raise InputError(f"-O {kind} is not supported; the types are {', '.join(map(repr, OUTPUT_TYPES))}")
    given = {name: it for name in Formats._fields if (it := getattr(flags, name)) is not None}
    if given and kind:
        named = " and ".join(_FORMAT_FLAGS[name][0] for name in given)
        log.warning("%s can't take effect without -O '', just as in MeCab with unidic-lite", named)
    return Layout(OUTPUT_TYPES[kind] if kind else Formats(**given))


def analyzer_of(flags: argparse.Namespace) -> Analyzer:
    for path in flags.user_words:
        if Path(path).suffix == ".dic":
            raise InputError(
                f"-u {path}: a compiled dictionary can't be read; give the CSV that it was made from"
            )
    return Analyzer(
        flags.model, user_words=[word for path in flags.user_words for word in read_user_words(path)]
    )


def _paths(argument: str) -> list[str]:
    return [argument] if Path(argument).exists() else argument.split(",")
