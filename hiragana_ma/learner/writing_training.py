"""Learning the writing model from treebanks' phrases, authors' spaces and ordinary text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, groupby
from operator import attrgetter
from random import Random
from typing import NamedTuple

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.convert import UnreadableError, rewrite
from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.errors import InputError
from hiragana_ma.learner.cues import pair_cues, sketches, spelling_cues, wider_cues
from hiragana_ma.learner.kanji import is_respellable
from hiragana_ma.learner.spacing import is_beside_pause
from hiragana_ma.learner.writing_model import BUNSETSU, SCHOOL, STYLES, pack_model, spelling_option, word_key
from hiragana_ma.model_file import ModelFile
from hiragana_ma.parallel import in_batches
from hiragana_ma.ranker.training import Examples
from hiragana_ma.ranker.weights import Option
from hiragana_ma.spelling import standard_base
from hiragana_ma.text.characters import has_kanji, to_hiragana, to_katakana
from hiragana_ma.tokens import Token

Weights = dict[tuple[str, str], float]

# What all styles have in common. Then habits that no style is to take over: those of other treebanks,
# and of authors who put no space into している.
_SHARED, _OTHER, _COARSE = "phrase", "other", "coarse"
_REPEATS = {BUNSETSU: 4, SCHOOL: 4, _OTHER: 1, _COARSE: 1}
_PASSAGE = 100  # sentences that are judged together, since a book may change its style


_LEAST_USES = 3  # of a spelling
_LEAST_SHARE = 0.03
_MOST_EXAMPLES = 3000  # of one word


class _Phrased(NamedTuple):
    text: str  # without spaces
    starts: set[int]
    style: str


def train_writing_model(
    bunsetsu: Sequence[Sentence],
    other_treebanks: Sequence[Sentence],
    spaced: Sequence[Sentence],
    ordinary: Sequence[Sentence],
) -> ModelFile:
    """The words are the default analyzer's, so that its mistakes are learned from too."""
    analyzer = Analyzer()
    lessons = [*_marked(bunsetsu, BUNSETSU), *_marked(other_treebanks, _OTHER), *_spaced(spaced)]
    if not lessons:
        raise InputError("nothing to learn phrases from: the sentences need phrase marks, or spaces")
    lines = list(analyzer.pipe(it.text for it in ordinary))
    spellings = _common_spellings(token for tokens in lines for token in tokens)
    weights = _phrase_weights(analyzer, lessons) | _spelling_weights(lines, spellings)
    return pack_model(weights, spellings, {"weights": len(weights), "words": len(spellings)})


def _marked(sentences: Iterable[Sentence], style: str) -> Iterator[_Phrased]:
    for sentence in sentences:
        versions = [sentence] if any(word.starts_phrase for word in sentence.words) else []
        with suppress(UnreadableError):
            versions += [rewrite(it, "kana") for it in versions]
        for words in map(attrgetter("words"), versions):
            starts = accumulate((len(word.surface) for word in words), initial=0)
            marked = {start for start, word in zip(starts, words, strict=False) if word.starts_phrase}
            yield _Phrased("".join([word.surface for word in words]), marked, style)


def _spaced(sentences: Iterable[Sentence]) -> Iterator[_Phrased]:
    documents = groupby(sentences, attrgetter("document"))
    for passage in (it for _, document in documents for it in in_batches(document, _PASSAGE)):
        if style := _style_of(to_hiragana("\n".join([it.text for it in passage]))):
            for pieces in (it.text.split() for it in passage):
                yield _Phrased("".join(pieces), set(accumulate(map(len, pieces))), style)


def _style_of(passage: str) -> str:
    """Empty if it has few spaces, or has them between words rather than phrases."""
    phrases, spaces = re.findall(r"\w+", passage), len(re.findall(r"\w[ \u3000]\w", passage))
    particles = sum(phrase in ("は", "の", "を", "に", "が") for phrase in phrases)
    if 3 * spaces < len(phrases) or 30 * particles > len(phrases):
        return ""
    gaps = re.findall(r"て(\s*)[いゐ][るたま]", passage)
    return SCHOOL if 2 * gaps.count("") <= len(gaps) else _COARSE


def _phrase_weights(analyzer: Analyzer, lessons: Sequence[_Phrased]) -> Weights:
    examples = Examples()
    for lesson, tokens in zip(lessons, analyzer.pipe(it.text for it in lessons), strict=True):
        options, line = (Option(), Option((_SHARED, lesson.style))), sketches(tokens)
        for at in range(1, len(tokens)):
            if lesson.style in (BUNSETSU, _OTHER) or not is_beside_pause(line, at):
                cues = pair_cues(line[at - 1], line[at]) + wider_cues(line, at)
                for _ in range(_REPEATS[lesson.style]):
                    examples.add(options, cues, tokens[at].start in lesson.starts)
    weights: Weights = defaultdict(float)
    for (trait, cue), weight in examples.fit().items():
        for style in STYLES:
            if trait in (_SHARED, style):
                weights[style, cue] += weight
    return weights


def _spelling_of(token: Token) -> str:
    """The dictionary form in the token's own script. An entry may be that of another spelling."""
    feature = token.feature
    if token.surface == feature.orth or has_kanji(token.surface):
        return feature.orthBase
    kana = standard_base(feature)
    return kana if to_katakana(token.surface) == token.surface else to_hiragana(kana)


def _common_spellings(tokens: Iterable[Token]) -> dict[str, list[str]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for token in filter(is_respellable, tokens):
        counts[word_key(token)][_spelling_of(token)] += 1
    found = {}
    for key, uses in counts.items():
        least = max(_LEAST_USES, _LEAST_SHARE * uses.total())
        common = [spelling for spelling, count in uses.most_common() if count >= least]
        if common and common != [key.partition("/")[0]]:
            found[key] = common
    return found


def _spelling_weights(lines: Sequence[list[Token]], spellings: dict[str, list[str]]) -> Weights:
    examples = Examples()
    seen: Counter[str] = Counter()
    # In an order that favours no source, since a common word's examples are cut short.
    for tokens in Random(0).sample(lines, len(lines)):
        line = sketches(tokens)
        for at, token in enumerate(tokens):
            listed = spellings.get(key := word_key(token), ()) if is_respellable(token) else ()
            if len(listed) > 1 and (spelling := _spelling_of(token)) in listed and seen[key] < _MOST_EXAMPLES:
                seen[key] += 1
                options = [spelling_option(key, it) for it in listed]
                examples.add(options, spelling_cues(line, at), listed.index(spelling))
    return examples.fit() if examples else {}
