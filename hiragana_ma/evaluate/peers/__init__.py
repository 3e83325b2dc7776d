"""Other analyzers, behind the same protocol as ours."""

from __future__ import annotations

from collections.abc import Callable

from hiragana_ma.analyzer import TextAnalyzer
from hiragana_ma.evaluate.peers.commands import (
    CommandPeer,
    ProgramPeer,
    parse_chasen,
    parse_juman,
    parse_kytea,
)
from hiragana_ma.evaluate.peers.kana_dictionary import kana_dictionary
from hiragana_ma.evaluate.peers.libraries import MeCabPeer, OlderMeCabPeer, SudachiPeer
from hiragana_ma.jumandic.jumanpp import JUMANPP

__all__ = ["PEERS", "CommandPeer"]

PEERS: dict[str, Callable[[], TextAnalyzer]] = {
    "mecab": MeCabPeer,
    "mecab-kana": lambda: MeCabPeer(kana_dictionary()),
    "mecab-ipadic": lambda: OlderMeCabPeer("ipadic"),
    "mecab-jumandic": lambda: OlderMeCabPeer("jumandic"),
    "sudachi": SudachiPeer,
    "chasen": lambda: ProgramPeer(["chasen", "-i", "w"], parse_chasen),
    "juman": lambda: ProgramPeer(["juman", "-b"], parse_juman),
    JUMANPP: lambda: ProgramPeer([JUMANPP], parse_juman),
    "kytea": lambda: ProgramPeer(["kytea"], parse_kytea, end=None),
}
