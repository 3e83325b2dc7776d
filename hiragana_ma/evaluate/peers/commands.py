"""Peers that are programs."""

from __future__ import annotations

import json
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence

from hiragana_ma.corpus.readers.knp import parse_morpheme
from hiragana_ma.errors import HiraganaMaError, MissingProgramError
from hiragana_ma.evaluate.peers.answers import Answer, laid_over, token
from hiragana_ma.jumandic.dictionary import lexeme_in
from hiragana_ma.programs import answers, in_full_width
from hiragana_ma.tokens import Token

_PROBE = ["猫", "が", "鳴く"]


class ProgramPeer:
    """One that gets full-width text, as the older analyzers expect. `parse` reads a line of its answer."""

    def __init__(
        self, command: Sequence[str], parse: Callable[[str], Iterable[Answer]], end: str | None = "EOS"
    ) -> None:
        self._command, self._parse, self._end = command, parse, end
        [found] = self.pipe(["".join(_PROBE)])
        if [it.surface for it in found[:2]] != _PROBE[:2]:
            raise MissingProgramError(f"{command[0]} can't read UTF-8 text with the dictionary that it has")

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        texts = list(texts)
        sent = list(map(in_full_width, texts))
        for text, line, answer in zip(texts, sent, answers(self._command, sent, self._end), strict=True):
            yield laid_over(text, line, (word for row in answer for word in self._parse(row)))


def parse_juman(line: str) -> Iterator[Answer]:
    if word := parse_morpheme(line):
        yield Answer(word.surface, word.pos, word.base_form, lexeme_in(line)[0])


def parse_chasen(line: str) -> Iterator[Answer]:
    surface, _reading, base_form, pos, *_ = *line.split("\t"), "", "", ""
    yield Answer(surface, pos, base_form)


def parse_kytea(line: str) -> Iterator[Answer]:
    """It has no lemmas."""
    for word in line.split(" "):
        surface, pos, *_ = *word.split("/"), ""
        yield Answer(surface, pos)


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
                tokens = []
                for it in json.loads(answer)["tokens"]:
                    lemma = str(it.get("lemma") or "")
                    tokens.append(
                        token(text, it["start"], it["end"], Answer("", str(it["pos"]), lemma), lemma)
                    )
                yield tokens
        except KeyError as error:
            raise HiraganaMaError(f"{self._command}: its answer has no {error}") from error
        except (OSError, subprocess.CalledProcessError, IndexError, TypeError, ValueError) as error:
            raise HiraganaMaError(f"{self._command}: {error}") from error
