"""Making an adaptation, and measuring what it does on a held-out part."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hiragana_ma.adapt.adaptation import Adaptation, word_of
from hiragana_ma.adapt.marked import Marked
from hiragana_ma.adapt.model import AdaptedModel
from hiragana_ma.adapt.user_words import UserWords, read_user_words
from hiragana_ma.analyzer import Analyzer
from hiragana_ma.convert import UnreadableError, rewrite
from hiragana_ma.corpus.sentence import Sentence, Word
from hiragana_ma.errors import InputError
from hiragana_ma.files import StrPath
from hiragana_ma.loading import load_base
from hiragana_ma.model_file import ModelFile
from hiragana_ma.per_word import once_per_word
from hiragana_ma.text.characters import has_japanese
from hiragana_ma.text.sentences import split_sentences
from hiragana_ma.tokens import Token

MOST_CHARACTERS = 20_000_000

_HELD_OUT_SHARE = 10  # one part in so many
_LEAST_TO_HOLD_OUT = 20  # sentences of a kind
_MOST_HELD_OUT = 2000
_CORRECTION_WEIGHT = 3

_word_of = once_per_word(word_of)


class Trial(NamedTuple):
    """Japanese words whose boundaries or lemma are wrong, in sentences that the adaptation had not seen."""

    name: str
    sentences: int
    words: int
    errors_before: int
    errors_after: int


@dataclass(frozen=True)
class Adapted:
    model: ModelFile
    trials: list[Trial]

    def save(self, path: StrPath) -> None:
        self.model.save(path)


def adapt(
    texts: Iterable[str] = (),
    corrected: Iterable[Marked] = (),
    user_words: UserWords = (),
    *,
    model: StrPath = "default",
) -> Adapted:
    """From a domain's ordinary text, with its kanji, and from sentences that are marked wholly or in part.

    If `model` is an adapted one, all that it has learned is kept.
    """
    if isinstance(texts, str):
        raise TypeError("adapt takes many texts: for one, pass [text]")
    listed, sentences, marked = read_user_words(user_words), list(_sentences(texts)), list(corrected)
    if not (listed or sentences or marked):
        raise InputError("nothing to adapt to: give some text, corrected sentences or words")
    before, reader = Analyzer(model), Analyzer(model, user_words=listed)
    ordinary = list(map(_words, sentences, reader.pipe(sentences)))
    right = [_words(it.text, reader.constrained(*it)) for it in marked]

    def learn(
        ordinary: Iterable[Sequence[Word]], right: Iterable[Sequence[Word]]
    ) -> tuple[ModelFile, Adaptation, str]:
        base, adaptation, base_name = load_base(model)
        adaptation.user_words += listed
        for words in ordinary:
            adaptation.count(words)
        for words in right:
            adaptation.count(words, _CORRECTION_WEIGHT)
            adaptation.corrected.append(words)
        return base, adaptation, base_name

    (some_ordinary, held_ordinary), (some_right, held_right) = _hold_out(ordinary), _hold_out(right)
    tests = {"the text in hiragana": list(_in_hiragana(held_ordinary)), "corrected sentences": held_right}
    trials = []
    if any(tests.values()):
        after = AdaptedModel(*learn(some_ordinary, some_right)[:2])
        for name, held in tests.items():
            texts = [Sentence.from_words(words).text for words in held]
            found = before.pipe(texts), (after.tokens(it, *after.find_words(it).tolist()) for it in texts)
            errors = [sum(map(count_errors, held, analyses)) for analyses in found]
            trials += [
                Trial(
                    name,
                    len(held),
                    sum(has_japanese(it.surface) for words in held for it in words) or 1,
                    *errors,
                )
            ] * bool(held)
    base, adaptation, base_name = learn(ordinary, right)
    card = {"base": base_name, "terms": base.card.get("terms", []), "trials": [it._asdict() for it in trials]}
    return Adapted(adaptation.pack(card), trials)


def count_errors(right: Sequence[Word], tokens: Iterable[Token]) -> int:
    """The Japanese words that are not among the tokens with their lemma, if they have one."""
    found = {(it.start, it.end): it.lemma for it in tokens}
    pairs = zip(Sentence.from_words(right).spans(), right, strict=True)
    return sum(
        span not in found or it.lemma not in ("", found[span])
        for span, it in pairs
        if has_japanese(it.surface)
    )


def _sentences(texts: Iterable[str]) -> Iterator[str]:
    seen, length = set(), 0
    for text in texts:
        if (length := length + len(text)) > MOST_CHARACTERS:
            raise InputError(f"adapt takes up to {MOST_CHARACTERS:,} characters: for more, train a model")
        # A repeated sentence would inflate its pairs, and might be held out as well.
        for sentence in split_sentences(text):
            if sentence not in seen:
                seen.add(sentence)
                yield sentence


def _words(text: str, tokens: Sequence[Token]) -> list[Word]:
    words, end = [], tokens[0].start if tokens else 0
    for token in tokens:
        word, space, end = _word_of(token), text[end : token.start], token.end
        words.append(word._replace(space_before=space) if space else word)
    return words


def _hold_out(sentences: list[list[Word]]) -> tuple[list[list[Word]], list[list[Word]]]:
    """The last ones, since neighbours share more words than new text would."""
    count = min(len(sentences) // _HELD_OUT_SHARE, _MOST_HELD_OUT) * (len(sentences) >= _LEAST_TO_HOLD_OUT)
    return sentences[: len(sentences) - count], sentences[len(sentences) - count :]


def _in_hiragana(sentences: Iterable[list[Word]]) -> Iterator[list[Word]]:
    for words in sentences:
        try:
            yield list(rewrite(Sentence.from_words(words), "kana").words)
        except UnreadableError:
            continue
