"""A stand-in for `fugashi.Tagger`."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Iterator
from itertools import takewhile

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.compat.flags import analyzer_of, layout_of, parse_flags
from hiragana_ma.compat.nodes import Node, nodes_of
from hiragana_ma.compat.partial import END_OF_SENTENCE, parse_partial
from hiragana_ma.errors import InputError
from hiragana_ma.model_file import FORMAT_VERSION, locate


class Tagger:
    """`arg` has MeCab's flags, such as "-Owakati" or "-u words.csv", and may have "--model FILE"."""

    def __init__(self, arg: str | Namespace = "") -> None:
        try:
            flags = parse_flags(shlex.split(arg)) if isinstance(arg, str) else arg
        except ValueError as error:
            raise InputError(f"{arg}: {error}") from None
        self._flags, self._layout = flags, layout_of(flags)
        self.analyzer = analyzer_of(flags)

    def __getstate__(self) -> tuple[Namespace, Analyzer]:
        return self._flags, self.analyzer

    def __setstate__(self, state: tuple[Namespace, Analyzer]) -> None:
        self._flags, self.analyzer = state
        self._layout = layout_of(self._flags)

    def __call__(self, text: str) -> list[Node]:
        return self._analyses(text, 1)[1][0] if self._flags.partial else nodes_of(text, self.analyzer(text))

    parseToNodeList = __call__  # noqa: N815

    def parse(self, text: str) -> str:
        return self.nbest(text, 1)

    def nbest(self, text: str, num: int = 10) -> str:
        return "".join(self.write(text, num)).rstrip()

    def nbestToNodeList(self, text: str, num: int = 10) -> list[list[Node]]:
        return self._analyses(text, num)[1]

    @property
    def dictionary_info(self) -> list[dict[str, object]]:
        return [{"filename": str(locate(self._flags.model)), "charset": "utf8", "version": FORMAT_VERSION}]

    def write(self, text: str, count: int) -> Iterator[str]:
        """What the `mecab` command prints."""
        line, analyses = self._analyses(text, count)
        for nodes in analyses:
            yield from self._layout.analysis(line, nodes)
        if count > 1:
            yield self._layout.after_all(line)

    def _analyses(self, text: str, count: int) -> tuple[str, list[list[Node]]]:
        constraints = None
        if self._flags.partial:
            text, constraints = parse_partial(takewhile(END_OF_SENTENCE.__ne__, text.splitlines()))
        is_plain = count == 1 and not constraints
        analyses = [self.analyzer(text)] if is_plain else self.analyzer.nbest(text, count, constraints)
        return text, [nodes_of(text, tokens) for tokens in analyses]
