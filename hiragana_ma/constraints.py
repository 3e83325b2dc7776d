"""What a user knows of a text's words before it is analyzed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import NamedTuple

from hiragana_ma.errors import InputError
from hiragana_ma.text.characters import is_kana, to_katakana
from hiragana_ma.text.prepared import Prepared
from hiragana_ma.tokens import GuessedEntry, ListedEntry, Token
from hiragana_ma.unidic import join_pos


class FixedWord(NamedTuple):
    """`text[start:end]` is one word. Each label that is given must hold too."""

    start: int
    end: int
    pos: str = ""
    """Its first levels will do, and `*` stands for any: 名詞, or 名詞-*-人名."""
    lemma: str = ""
    """Or a headword."""
    reading: str = ""
    conjugation_form: str = ""

    @property
    def has_labels(self) -> bool:
        return any(self[2:])

    def allows(self, token: Token) -> bool:
        return (
            self.allows_pos(token.pos)
            and self.lemma in ("", token.lemma, token.headword)
            and (not self.reading or to_katakana(self.reading) in (token.reading, token.pronunciation))
            and (not self.conjugation_form or token.conjugation_form.startswith(self.conjugation_form))
        )

    def allows_pos(self, pos: str) -> bool:
        levels = zip_longest(self.pos.split("-"), pos.split("-"), fillvalue="")
        return all(wanted in ("", "*", found) for wanted, found in levels)

    def relabel(self, token: Token) -> Token:
        """For a word that the dictionary lacks with these labels."""
        pos = token.pos if self.allows_pos(token.pos) else join_pos(self.pos.split("-"))
        lemma = self.lemma or (token.lemma if token.is_unknown else token.surface)
        kana = to_katakana(self.reading) if is_kana(self.reading) else token.feature.kana
        feature = GuessedEntry(token.surface, pos).feature._replace(
            lemma=lemma, kana=kana, pron=kana, cForm=self.conjugation_form or "*"
        )
        entry = ListedEntry(feature, self.lemma or token.surface, is_unknown=True)
        return Token(token.surface, token.start, token.end, pos, lemma, entry)


@dataclass(frozen=True)
class Constraints:
    words: Sequence[FixedWord] = ()
    boundaries: Sequence[int] = ()
    """Offsets at which a word ends."""
    joins: Sequence[int] = ()
    """Offsets that lie inside a word."""

    def check(self, text: str) -> None:
        for word in self.words:
            surface = text[max(word.start, 0) : word.end]
            if word.start < 0 or len(surface) != word.end - word.start or surface.split() != [surface]:
                raise InputError(
                    f"{word.start} to {word.end} is no word: it must be in the text, without spaces"
                )
        for first, second in pairwise(sorted(self.words)):
            if first.end > second.start:
                raise InputError(f"the fixed words at {first.start} and {second.start} overlap")
        starts, insides = self.places()
        if outside := [at for at in starts if not 0 <= at <= len(text)]:
            raise InputError(f"the boundary at {outside[0]} is outside the text")
        for at in sorted(insides):
            if at in starts or not 0 < at < len(text) or text[at].isspace() or text[at - 1].isspace():
                raise InputError(f"offset {at} can't be inside a word, as a word must end there")

    def places(self) -> tuple[set[int], set[int]]:
        """All the offsets at which a word must start or end, and all at which none may."""
        starts = {*self.boundaries, *(at for word in self.words for at in word[:2])}
        return starts, {*self.joins, *(at for word in self.words for at in range(word.start + 1, word.end))}

    def within(self, prepared: Prepared) -> Constraints:
        """The same, by the offsets of the text as a model reads it."""
        if cut := [at for at in self.places()[0] if prepared.is_inside_character(at)]:
            raise InputError(f"no word can end at {min(cut)}, between a character and its mark")
        spans = (prepared.offsets(word[:2]) for word in self.words)
        words = [
            FixedWord(start, end, *word[2:]) for (start, end), word in zip(spans, self.words, strict=True)
        ]
        joins = [at for at in self.joins if not prepared.is_inside_character(at)]
        return Constraints(words, prepared.offsets(self.boundaries), prepared.offsets(joins))

    def enforce(self, tokens: list[Token]) -> list[Token]:
        """Relabel each fixed word whose labels no entry of the dictionary has."""
        fixed = {word.start: word for word in self.words if word.has_labels}
        return [
            word.relabel(it) if (word := fixed.get(it.start)) and not word.allows(it) else it for it in tokens
        ]
