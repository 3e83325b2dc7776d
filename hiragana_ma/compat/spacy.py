"""A spaCy tokenizer, which spaCy finds by the entry point hiragana_ma.Tokenizer.v1.

spaCy imports this module whenever it builds a pipeline, so it loads nothing until it is asked.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.lang.ja import resolve_pos
from spacy.lang.ja.tag_map import TAG_MAP
from spacy.language import Language
from spacy.symbols import X
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from hiragana_ma.adapt.user_words import read_user_words
from hiragana_ma.analyzer import Analyzer
from hiragana_ma.loading import lasting_name
from hiragana_ma.per_word import once_per_word
from hiragana_ma.spelling import standard_base
from hiragana_ma.text.characters import has_kanji, is_kana, to_hiragana
from hiragana_ma.tokens import Token

_SPACE_TAG = "空白"


class _Labels(NamedTuple):
    word: str
    tag: str
    lemma: str
    norm: str
    morph: str = ""


def create_tokenizer(
    model: str = "default", user_words: str | None = None
) -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab, {"model": lasting_name(model), "user_words": user_words})


class Tokenizer(DummyTokenizer):
    """A saved pipeline holds the user's words, and the name or the path of the model."""

    def __init__(self, vocab: Vocab, settings: dict[str, Any]) -> None:
        self.vocab, self._settings = vocab, settings
        self._analyzer: Analyzer | None = None

    def __reduce__(self) -> tuple[type[Tokenizer], tuple[Vocab, dict[str, Any]]]:
        return type(self), (self.vocab, self._whole_settings())

    def __call__(self, text: str) -> Doc:
        # Not made before now, since a pipeline that is being loaded has yet to get its settings.
        self._analyzer = self._analyzer or Analyzer(**self._whole_settings())
        pieces = list(_pieces(text, self._analyzer(text)))
        if not pieces:
            return Doc(self.vocab)
        labels, spaces = zip(*pieces, strict=True)
        words, tags, lemmas, norms, morphs = map(list, zip(*labels, strict=True))
        doc = Doc(self.vocab, words, list(spaces), tags=tags, lemmas=lemmas, morphs=morphs)
        settled = None
        for token, word, norm, tag, next_tag in zip(doc, words, norms, tags, [*tags[1:], None], strict=True):
            token.norm_ = norm
            if settled or tag not in TAG_MAP:
                token.pos, settled = settled or X, None
            else:
                token.pos, settled = resolve_pos(word, tag, next_tag)  # type: ignore[no-untyped-call]
        return doc

    def to_bytes(self, **_: Any) -> bytes:
        return bytes(srsly.msgpack_dumps(self._whole_settings()))

    def from_bytes(self, data: bytes, **_: Any) -> Tokenizer:
        self._settings, self._analyzer = srsly.msgpack_loads(data), None
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Tokenizer:
        return self.from_bytes(Path(path).read_bytes())

    def _whole_settings(self) -> dict[str, Any]:
        self._settings["user_words"] = list(map(list, read_user_words(self._settings["user_words"] or ())))
        return self._settings


def _pieces(text: str, tokens: list[Token]) -> Iterator[tuple[_Labels, bool]]:
    """Each with whether one ordinary space follows. Any other whitespace is a token."""
    end = 0
    for token in (*tokens, None):
        if gap := text[end : token.start if token else None]:
            yield _Labels(gap, _SPACE_TAG, gap, gap), False
        if token:
            has_space = text.startswith(" ", token.end)
            end = token.end + has_space
            yield _labels(token), has_space


@once_per_word
def _labels(token: Token) -> _Labels:
    """As SudachiPy has them: the lemma keeps the word's script, and the norm has its kanji."""
    lemma = token.normalized
    if token.conjugation_type:
        is_hiragana = is_kana(lemma) and to_hiragana(lemma) == lemma
        lemma = to_hiragana(standard_base(token.feature)) if is_hiragana else token.feature.orthBase
    headword = token.headword
    norm = (
        token.lemma
        if has_kanji(token.lemma) and to_hiragana(headword) == headword and is_kana(headword)
        else headword
    )
    morph = [f"Inflection={token.conjugation_type};{token.conjugation_form}"] * bool(token.conjugation_type)
    morph.append("Reading=" + (token.reading or token.surface).replace("=", "_").replace("|", "_"))
    return _Labels(token.surface, token.pos, lemma, norm, "|".join(morph))
