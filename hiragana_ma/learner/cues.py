"""What the writing model sees of a word and its neighbours. The cues are part of its format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hiragana_ma.per_word import once_per_word
from hiragana_ma.ranker.weights import ALWAYS
from hiragana_ma.tokens import Token
from hiragana_ma.unidic import first_levels


class Sketch(NamedTuple):
    """A word, whatever script it is in."""

    word: str
    pos: str
    tag: str  # a function word itself, or else a coarse part of speech
    form: str


_EDGE = Sketch("|", "|", "|", "")
_REACH = 3


def sketches(tokens: Iterable[Token]) -> list[Sketch]:
    """Of one line. The padding is at the end, where negative indexes find it too."""
    return [*map(_sketch, tokens), *[_EDGE] * _REACH]


@once_per_word
def _sketch(token: Token) -> Sketch:
    pos, coarse = token.pos, first_levels(token.pos, 2)
    word = "?" + coarse if token.is_unknown and token.pos.startswith("名詞") else token.lemma + pos[:2]
    tag = token.lemma + coarse if pos.startswith(("助詞", "助動詞")) else coarse
    return Sketch(word, pos, tag, token.conjugation_form[:3])


def pair_cues(c: Sketch, d: Sketch) -> list[str]:
    """For the boundary between two words."""
    return [
        ALWAYS,
        f"c {c.word}",
        f"d {d.word}",
        f"C {c.pos}{c.form}",
        f"D {d.pos}",
        f"CD {c.pos}{c.form} {d.pos}",
        f"TT {c.tag} {d.tag}",
        f"cD {c.word} {d.tag}",
        f"Cd {c.tag}{c.form} {d.word}",
        f"cd {c.word} {d.word}",
    ]


def wider_cues(line: Sequence[Sketch], at: int) -> list[str]:
    """For the boundary before a word. Words a, b and c come before it, and d, e and f after."""
    a, b, c, d, e, f = line[at - 3], line[at - 2], line[at - 1], line[at], line[at + 1], line[at + 2]
    return [
        f"BCD {b.tag} {c.tag} {d.tag}",
        f"CDE {c.tag} {d.tag} {e.tag}",
        f"BcD {b.tag} {c.word} {d.tag}",
        f"bcd {b.word} {c.word} {d.word}",
        f"cde {c.word} {d.word} {e.word}",
        f"de {d.word} {e.word}",
        f"def {d.word} {e.word} {f.word}",
        f"abc {a.word} {b.word} {c.word}",
    ]


def spelling_cues(line: Sequence[Sketch], at: int) -> list[str]:
    before, word, after = line[at - 1], line[at], line[at + 1]
    return [
        ALWAYS,
        f"= {word.pos}{word.form}",
        f"< {before.word}",
        f"> {after.word}",
        f"<T {before.tag}{before.form}",
        f">T {after.tag}",
        f"<< {line[at - 2].word} {before.word}",
        f">> {after.word} {line[at + 2].word}",
    ]
