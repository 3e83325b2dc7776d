"""Score the features for teachers. It needs the `benchmark` extra.

    python experiments/score_learner.py slips news-test.jsonl stories-test.jsonl
    python experiments/score_learner.py half-kanji children-test.txt
    python experiments/score_learner.py names picturebooks.txt
    python experiments/score_learner.py bunsetsu news-test.jsonl
    python experiments/score_learner.py school classics.txt
    python experiments/score_learner.py kanji children-test.txt
    python experiments/score_learner.py readability children-test.txt news-test.jsonl

docs/results.md defines each measure.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from operator import attrgetter
from pathlib import Path
from random import Random
from statistics import mean

import budoux
import fugashi
from anthy import Anthy
from jreadability import compute_readability
from rapidfuzz.distance import Levenshtein
from score_readings import printed_reading

from hiragana_ma import Analyzer
from hiragana_ma.convert import rewrite
from hiragana_ma.convert.dictionary import Dictionary
from hiragana_ma.corpus import Sentence, read_corpus
from hiragana_ma.lattice.training.halves import KanjiReadings
from hiragana_ma.learner import add_spaces, read, write_kanji
from hiragana_ma.parallel import in_batches
from hiragana_ma.spelling import MISSPELLED
from hiragana_ma.text.characters import has_kanji, to_hiragana
from hiragana_ma.text.furigana import furigana
from hiragana_ma.text.grades import grade_of

Scores = dict[str, float]

_NAME_LETTERS = "あいうかきくけこさしすたちとなにのはひふぽぴぷぺまみむめもらりるれろごがぐばびぼじずでど"
_SENTENCES_PER_DOCUMENT = 20  # of a corpus that has no documents


def slips(path: Path, analyzer: Analyzer) -> Scores:
    caught, false_alarms = [], []
    for sentence in read_corpus(path):
        right, slipped = rewrite(sentence, "kana"), rewrite(sentence, "slips")
        false_alarms += [token.variant == MISSPELLED for token in analyzer(right.text)]
        flagged = {
            (it.start, it.end): it.normalized for it in analyzer(slipped.text) if it.variant == MISSPELLED
        }
        for span, typed, standard in zip(slipped.spans(), slipped.words, right.words, strict=True):
            if typed.surface != standard.surface:
                caught.append(flagged.get(span) == standard.surface)
    return {"slips corrected": 100 * mean(caught), "right words flagged": 100 * mean(false_alarms)}


def half_kanji(path: Path, analyzer: Analyzer) -> Scores:
    entries = (it for it in Dictionary().features() if len(it.orth) < 4 and has_kanji(it.orth))
    readings = KanjiReadings(run for it in entries for run in furigana(it.orth, it.kana))
    same, same_if_changed = [], []
    for sentence in read_corpus(path, "ruby"):
        pieces = list(_with_early_kanji(sentence, readings))
        old, new = (accumulate(map(len, side), initial=0) for side in zip(*pieces, strict=True))
        moved, text = dict(zip(old, new, strict=True)), "".join([written for _, written in pieces])
        found = {(it.start, it.end): it for it in analyzer(text)}
        for word in analyzer(sentence.text):
            twin = found.get((moved.get(word.start, -1), moved.get(word.end, -1)))
            same.append(bool(twin and (twin.lemma, twin.pos[:2]) == (word.lemma, word.pos[:2])))
            if grade_of(word.surface) > 2:
                same_if_changed.append(same[-1])
    return {"all words": 100 * mean(same), "words that lost a kanji": 100 * mean(same_if_changed)}


def _with_early_kanji(sentence: Sentence, readings: KanjiReadings) -> Iterator[tuple[str, str]]:
    """Each piece of the text, and how it is written. A run that can't be divided is one piece."""
    done = 0
    for start, end, reading in sentence.ruby:
        yield from ((letter, letter) for letter in sentence.text[done:start])
        for kanji, kana in readings.divide((sentence.text[start:end], to_hiragana(reading))):
            yield kanji, kana if grade_of(kanji) > 2 else kanji
        done = end
    yield from ((letter, letter) for letter in sentence.text[done:])


def names(path: Path, analyzer: Analyzer) -> Scores:
    """Each story's commonest name in katakana is replaced by random hiragana, eight times over."""
    random, total, in_story, in_lines = Random(1), 0, 0, 0
    for _, document in groupby(read_corpus(path), attrgetter("document")):
        story = "\n".join([it.text for it in document])
        people = Counter(
            it.surface for it in analyzer(story) if "人名" in it.pos and it.surface == it.reading
        )
        for old, _ in people.most_common(1) * 8:
            name = "".join(random.choices(_NAME_LETTERS, k=random.randint(3, 5)))
            text = story.replace(old, name)
            total += text.count(name)
            in_story += analyzer.wakati(text).count(name)
            in_lines += sum(analyzer.wakati(line).count(name) for line in text.split("\n"))
    return {"whole in a story": 100 * in_story / total, "whole line by line": 100 * in_lines / total}


def bunsetsu(path: Path, analyzer: Analyzer) -> Scores:
    spaced = []
    for words in (rewrite(sentence, "kana").words for sentence in read_corpus(path)):
        spaced.append("".join([" " * bool(word.starts_phrase) + word.surface for word in words]))
    return _spacing(spaced, "bunsetsu", analyzer)


def school(path: Path, analyzer: Analyzer) -> Scores:
    return _spacing([sentence.text for sentence in read_corpus(path)], "school", analyzer)


def _spacing(spaced: list[str], style: str, analyzer: Analyzer) -> Scores:
    parser = budoux.load_default_japanese_parser()

    def f1(space: Callable[[str], str]) -> float:
        pairs = [(_cuts(line), _cuts(space("".join(line.split())))) for line in spaced]
        return 200 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)

    ours = f1(lambda text: add_spaces(text, style, analyzer=analyzer))
    return {"hiragana-ma": ours, "BudouX": f1(lambda text: " ".join(parser.parse(text)))}


def _cuts(line: str) -> set[int]:
    return set(accumulate(map(len, line.split()[:-1])))


def kanji(path: Path, analyzer: Analyzer) -> Scores:
    sentences = list(read_corpus(path, "ruby"))

    def error_rate(convert: Callable[[str], str]) -> float:
        errors = sum(Levenshtein.distance(convert(printed_reading(it)), it.text) for it in sentences)
        return 100 * errors / sum(len(it.text) for it in sentences)

    ours = error_rate(lambda text: write_kanji(text, analyzer=analyzer))
    return {"hiragana-ma": ours, "Anthy": error_rate(Anthy()), "left in kana": error_rate(str)}


def readability(path: Path, analyzer: Analyzer) -> Scores:
    tagger = fugashi.Tagger()
    pairs = list(_documents(path))
    ours = [[_score(text, analyzer) for text in pair] for pair in pairs]
    theirs = [[compute_readability(text, tagger) for text in pair] for pair in pairs]
    return {
        "documents": len(pairs),
        "hiragana-ma": mean(abs(original - kana) for original, kana in ours),
        "fugashi": mean(abs(original - kana) for original, kana in theirs),
        "between the two, on the originals": mean(
            abs(a[0] - b[0]) for a, b in zip(ours, theirs, strict=True)
        ),
    }


def _score(text: str, analyzer: Analyzer) -> float:
    found = read(text, analyzer=analyzer).texts[0].readability
    return found.score if found else float("nan")


def _documents(path: Path) -> Iterator[tuple[str, str]]:
    """Each as it was written, and in hiragana by its own readings."""
    if path.suffix == ".txt":
        for _, document in groupby(read_corpus(path, "ruby"), attrgetter("document")):
            story = list(document)
            yield "\n".join([it.text for it in story]), "\n".join(map(printed_reading, story))
        return
    for batch in in_batches(read_corpus(path), _SENTENCES_PER_DOCUMENT):
        if len(batch) == _SENTENCES_PER_DOCUMENT:
            yield "\n".join([it.text for it in batch]), "\n".join([rewrite(it, "kana").text for it in batch])


MEASURES = {
    it.__name__.replace("_", "-"): it
    for it in (slips, half_kanji, names, bunsetsu, school, kanji, readability)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    analyzer = Analyzer(options.model)
    for path in options.files:
        scores = MEASURES[options.measure](path, analyzer)
        print(path.name, *(f"{name}: {score:.3f}" for name, score in scores.items()), sep="\t")


if __name__ == "__main__":
    main()
