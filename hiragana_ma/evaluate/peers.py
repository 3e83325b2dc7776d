"""Other analyzers, behind the same protocol as ours."""

from __future__ import annotations

import json
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from hiragana_ma.analyzer import TextAnalyzer
from hiragana_ma.convert.mecab import MeCab, locate, make_safe
from hiragana_ma.errors import HiraganaMaError, import_extra
from hiragana_ma.evaluate.kana_dictionary import kana_dictionary
from hiragana_ma.tokens import GuessedEntry, Token
from hiragana_ma.unidic import join_pos


class MeCabPeer:
    """MeCab with unidic-lite, and none of the corrections that the teacher makes."""

    def __init__(self, user_dictionary: Path | None = None) -> None:
        self._mecab = MeCab(user_dictionary)

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        for text in texts:
            safe = make_safe(text)
            entries = self._mecab.analyze(safe)
            yield [
                _token(text, *span, entry.word.pos, entry.word.lemma or entry.word.surface)
                for entry, span in zip(entries, locate(entries, safe), strict=True)
            ]


class SudachiPeer:
    """In its shortest units. Its normalized form stands in for the lemma."""

    def __init__(self) -> None:
        import_extra("sudachidict_core", "peers")
        self._sudachi = import_extra("sudachipy", "peers")
        self._tokenizer = self._sudachi.Dictionary().tokenizer(mode="A")

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        for text in texts:
            try:
                words = self._tokenizer.tokenize(text)
            except self._sudachi.errors.SudachiError as error:
                raise HiraganaMaError(
                    f"Sudachi can't read the sentence that begins {text[:20]}: {error}"
                ) from error
            yield [
                _token(
                    text,
                    word.begin(),
                    word.end(),
                    join_pos(word.part_of_speech()[:4]),
                    word.normalized_form(),
                )
                for word in words
            ]


class CommandPeer:
    """A program that reads a sentence a line, and answers each as `analyze --format jsonl` does."""

    def __init__(self, command: str) -> None:
        self._command = command

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        texts = list(texts)
        lines = "".join(f"{text}\n" for text in texts).encode(errors="replace")
        try:
            done = subprocess.run(shlex.split(self._command), input=lines, stdout=subprocess.PIPE, check=True)
            answers = done.stdout.splitlines()
            if len(answers) != len(texts):
                raise ValueError(f"it gave {len(answers)} lines for {len(texts)} sentences")
            for text, answer in zip(texts, answers, strict=True):
                tokens = json.loads(answer)["tokens"]
                yield [
                    _token(text, it["start"], it["end"], str(it["pos"]), str(it.get("lemma") or ""))
                    for it in tokens
                ]
        except KeyError as error:
            raise HiraganaMaError(f"{self._command}: its answer has no {error}") from error
        except (OSError, subprocess.CalledProcessError, IndexError, TypeError, ValueError) as error:
            raise HiraganaMaError(f"{self._command}: {error}") from error


PEERS: dict[str, Callable[[], TextAnalyzer]] = {
    "mecab": MeCabPeer,
    "mecab-kana": lambda: MeCabPeer(kana_dictionary()),
    "sudachi": SudachiPeer,
}


def _token(text: str, start: int, end: int, pos: str, lemma: str) -> Token:
    if not 0 <= start <= end <= len(text):
        raise ValueError(f"a token from {start} to {end} lies outside its sentence of {len(text)} characters")
    return Token(text[start:end], start, end, pos, lemma, GuessedEntry(lemma, pos))
