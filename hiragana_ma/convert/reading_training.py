"""Learning the reading model from sentences whose readings people gave."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from hiragana_ma.convert.choices import Amendment, Attested, Choices
from hiragana_ma.convert.clues import context_cues, style_cues
from hiragana_ma.convert.dictionary import BOUNDARY, Entry
from hiragana_ma.convert.mecab import MeCab, prepare
from hiragana_ma.convert.reading_model import pack_model
from hiragana_ma.convert.ruby import Match, match_ruby
from hiragana_ma.corpus.sentence import Ruby, Sentence
from hiragana_ma.errors import InputError
from hiragana_ma.model_file import ModelFile
from hiragana_ma.ranker.training import Examples

# An amendment that few documents share is as likely a misprint or an author's whim.
_LEAST_DOCUMENTS = 2

# A surface seen in this many documents has shown the readings that are worth trying.
_WELL_ATTESTED = 8

# Training also sees which document a sentence is from. That cue takes the blame for a document's
# habits, such as a hero called 義, which would otherwise be learned as the language's.
_DOCUMENT_CUE = "\t"
_DOCUMENT_CUE_STRENGTH = 4


class _Lesson(NamedTuple):
    entries: list[Entry]
    matches: list[Match]
    document: str


def train_reading_model(sentences: Iterable[Sentence]) -> ModelFile:
    """Train on sentences with ruby, or with words that have readings. The result is deterministic."""
    mecab = MeCab()
    lessons = [_align(mecab, sentence) for sentence in _with_usual_readings(list(sentences))]
    amendments = _common_amendments(mecab, lessons)
    choices = Choices(mecab.dictionary, amendments, attested={})
    examples = Examples()
    for lesson in lessons:
        _add_examples(examples, choices, lesson)
    if not examples:
        raise InputError("nothing to learn readings from: the sentences need ruby, or words with readings")
    weights = {pair: weight for pair, weight in examples.fit().items() if _DOCUMENT_CUE not in pair[1]}
    card = {"sentences": len(lessons), "decisions": len(examples), "weights": len(weights)}
    return pack_model(weights, amendments, _attested_readings(choices, lessons), card)


def _with_usual_readings(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Where a corpus leaves a reading open, take the one that it most often gives that word elsewhere."""
    counts = Counter((word.surface, word.reading) for s in sentences for word in s.words if word.reading)
    usual = dict(pair for pair, _ in reversed(counts.most_common()))
    for sentence in sentences:
        words = [w if w.reading else w._replace(reading=usual.get(w.surface, "")) for w in sentence.words]
        yield replace(sentence, words=tuple(words))


def _align(mecab: MeCab, sentence: Sentence) -> _Lesson:
    prepared = prepare(sentence.text)
    entries = mecab.analyze(prepared.text)
    ruby = sentence.ruby or [
        Ruby(*span, word.reading) for span, word in zip(sentence.spans(), sentence.words, strict=True)
    ]
    return _Lesson(entries, list(match_ruby(mecab.dictionary, entries, prepared, ruby)), sentence.document)


def _common_amendments(mecab: MeCab, lessons: Iterable[_Lesson]) -> list[Amendment]:
    documents = defaultdict(set)
    for entries, matches, document in lessons:
        for first, last, right in matches:
            known = [entries[first], *mecab.dictionary.entries(right[0].word.surface)]
            if last - first > 1 or len(right) > 1 or all(right[0].word != entry.word for entry in known):
                documents[Amendment.between(entries[first:last], right)].add(document)
    return sorted(amendment for amendment, seen in documents.items() if len(seen) >= _LEAST_DOCUMENTS)


def _attested_readings(choices: Choices, lessons: Iterable[_Lesson]) -> Attested:
    documents, readings = defaultdict(set), defaultdict(set)
    for _, matches, document in lessons:
        for entry in chain.from_iterable(match.entries for match in matches):
            if choices.alternatives(entry):
                documents[entry.word.surface].add(document)
                readings[entry.word.surface].add(entry.word.reading)
    return {surface: readings[surface] for surface, seen in documents.items() if len(seen) >= _WELL_ATTESTED}


def _add_examples(examples: Examples, choices: Choices, lesson: _Lesson) -> None:
    entries, style = lesson.entries, style_cues(lesson.entries)
    read = [BOUNDARY, BOUNDARY]
    document = [_DOCUMENT_CUE + lesson.document] * _DOCUMENT_CUE_STRENGTH
    done = 0
    for first, last, right in lesson.matches:
        read += entries[done:first]
        if others := choices.alternatives(entries[first]):
            listed = choices.at(read[-1], entries, first, others)
            outcomes = [Amendment.between(entries[first : first + c.width], c.entries) for c in listed]
            wanted = Amendment.between(entries[first:last], right)
            if len(listed) > 1 and wanted in outcomes:
                examples.add(
                    listed, context_cues(read, entries, first, style) + document, outcomes.index(wanted)
                )
        read += right
        done = last
