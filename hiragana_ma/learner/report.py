"""The reading report: which words texts use, and how hard they are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.errors import InputError
from hiragana_ma.learner.known import KnownWords
from hiragana_ma.learner.levels import LEVELS, listing_of, listing_read_otherwise
from hiragana_ma.learner.lines import analyzed_lines
from hiragana_ma.learner.readability import Readability, readability
from hiragana_ma.learner.words import Word, join_tokens
from hiragana_ma.per_word import once_per_word
from hiragana_ma.spelling import MISSPELLED
from hiragana_ma.text.characters import has_japanese, kanji_in
from hiragana_ma.text.grades import NOT_TAUGHT, grade_of
from hiragana_ma.text.normalize import normalize
from hiragana_ma.tokens import Token

LONGEST_READING = 10_000_000  # characters, in all the texts of a report
MOST_TEXTS = 500
NAME, UNLISTED = "name", "unlisted"

_GRAMMAR = ("助詞", "助動詞", "接頭辞", "接尾辞", "形状詞-助動詞語幹", "名詞-助動詞語幹")
_NOT_VOCABULARY = (*_GRAMMAR, "補助記号", "記号", "空白")
_EXAMPLE_REACH = 40
_SENTENCE_ENDS = "。！？!?\n\r"


@dataclass(slots=True)
class Item:
    """A word of the vocabulary, in all its spellings and forms."""

    headword: str
    reading: str
    pos: str
    level: str
    """N5 to N1 in the unofficial JLPT lists, or "name" or "unlisted"."""
    grade: int
    """Of the headword's hardest kanji: 0 for none, 1 to 6, 7 for secondary school, 8 if never taught."""
    meaning: str
    is_known: bool | None
    example: str
    count: int = 0
    forms: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, slots=True)
class Misspelling:
    line: int
    start: int
    end: int
    typed: str
    standard: str
    context: str


@dataclass(frozen=True)
class Reading:
    """What the report says of one text."""

    name: str
    text: str = field(repr=False)
    words: list[Word] = field(repr=False)
    vocabulary: list[Item]
    readability: Readability | None
    misspellings: list[Misspelling]
    has_known: bool

    @property
    def characters(self) -> int:
        return sum(map(len, normalize(self.text).text.split()))

    @property
    def running_words(self) -> int:
        return sum(item.count for item in self.vocabulary)

    @property
    def levels(self) -> dict[str, int]:
        """Running words at each level."""
        counts = dict.fromkeys((*LEVELS, NAME, UNLISTED), 0)
        for item in self.vocabulary:
            counts[item.level] += item.count
        return counts

    @property
    def kanji(self) -> dict[int, str]:
        """The distinct kanji that are written in the text, by grade."""
        written = dict.fromkeys(kanji_in(normalize(self.text).text))
        grades = {kanji: grade_of(kanji) for kanji in written if kanji not in "々〆〇"}
        return {n: "".join([it for it in grades if grades[it] == n]) for n in range(1, NOT_TAUGHT + 1)}

    @property
    def coverage(self) -> float | None:
        """The percentage of its running words, names aside, that are known."""
        counted = [item for item in self.vocabulary if item.level != NAME]
        if not (self.has_known and counted):
            return None
        return 100 * sum(it.count for it in counted if it.is_known) / sum(it.count for it in counted)


@dataclass(frozen=True)
class Overlap:
    first: str
    second: str
    shared: int
    only_first: int
    only_second: int


@dataclass(frozen=True)
class Report:
    texts: list[Reading]

    def vocabulary(self) -> list[tuple[Item, list[int]]]:
        """Of all the texts together, commonest first, and each word's count in each text."""
        merged: dict[tuple[str, str], tuple[Item, list[int]]] = {}
        for number, reading in enumerate(self.texts):
            for item in reading.vocabulary:
                if key_of(item) not in merged:
                    merged[key_of(item)] = replace(item, count=0, forms=Counter()), [0] * len(self.texts)
                total, counts = merged[key_of(item)]
                total.count, counts[number] = total.count + item.count, item.count
                total.forms.update(item.forms)
        return sorted(merged.values(), key=lambda it: -it[0].count)

    def overlaps(self) -> list[Overlap]:
        """For each pair of texts, the words that they share."""
        keys = [(reading.name, set(map(key_of, reading.vocabulary))) for reading in self.texts]
        return [
            Overlap(first, second, shared := len(its & others), len(its) - shared, len(others) - shared)
            for (first, its), (second, others) in combinations(keys, 2)
        ]


def read(
    texts: str | Mapping[str, str], known: Iterable[str] | None = None, *, analyzer: Analyzer | None = None
) -> Report:
    """Report on one text, or on several by their names. `known` lists the words that the reader knows."""
    named = {"text": texts} if isinstance(texts, str) else texts
    if not 0 < len(named) <= MOST_TEXTS:
        raise InputError(f"a report takes from 1 to {MOST_TEXTS} texts, not {len(named):,}")
    check_length(sum(map(len, named.values())))
    known_words = None if known is None else KnownWords(known, analyzer)
    return Report([_read_one(name, text, known_words, analyzer) for name, text in named.items()])


def check_length(characters: int) -> None:
    if characters > LONGEST_READING:
        raise InputError(
            f"a report takes up to {LONGEST_READING:,} characters in all: give it less at a time"
        )


def key_of(word: Word | Item) -> tuple[str, str]:
    return word.headword, word.reading


def is_vocabulary(word: Word) -> bool:
    """Particles, affixes, the copula, ない, and what has no Japanese letters are not."""
    return (
        has_japanese(word.surface)
        and not word.pos.startswith(_NOT_VOCABULARY)
        and word.tokens[0].lemma != "無い"
    )


def level_of(word: Word) -> tuple[str, str]:
    """Its level and its meaning."""
    head, is_name = word.tokens[0], word.pos.startswith("名詞-固有名詞")
    listing = listing_of(word.headword, word.reading, head.lemma) or listing_read_otherwise(word.headword)
    if listing and (not is_name or (listing.spelling == word.headword and "人名" not in word.pos)):
        return listing.level, listing.meaning
    return NAME if is_name else UNLISTED, ""


def _read_one(name: str, text: str, known: KnownWords | None, analyzer: Analyzer | None) -> Reading:
    lines = list(analyzed_lines(text, analyzer))
    words = [word for tokens in lines for word in join_tokens(tokens)]
    items: dict[tuple[str, str], Item] = {}
    for word in filter(is_vocabulary, words):
        item = items.get(key := key_of(word))
        if item is None:
            level, meaning = level_of(word)
            is_known, example = known.knows(*key) if known else None, _sentence_around(text, word)
            item = items[key] = Item(*key, word.pos, level, grade_of(key[0]), meaning, is_known, example)
        item.count += 1
        item.forms[word.surface] += 1
    vocabulary = sorted(items.values(), key=lambda it: -it.count)
    misspellings = _misspellings(text, words)
    return Reading(name, text, words, vocabulary, readability(lines), misspellings, known is not None)


@once_per_word
def is_misspelled(token: Token) -> bool:
    return token.variant == MISSPELLED


def _misspellings(text: str, words: Sequence[Word]) -> list[Misspelling]:
    found, line, counted = [], 1, 0
    for word in words:
        if any(map(is_misspelled, word.tokens)):
            before, counted = text[counted : word.start], word.start
            line += before.count("\n") + before.count("\r") - before.count("\r\n")
            context = _sentence_around(text, word)
            found.append(Misspelling(line, word.start, word.end, word.surface, word.normalized, context))
    return found


def _sentence_around(text: str, word: Word) -> str:
    earliest, latest = max(word.start - _EXAMPLE_REACH, 0), word.end + _EXAMPLE_REACH
    start = max(earliest, *(text.rfind(mark, earliest, word.start) + 1 for mark in _SENTENCE_ENDS))
    end = min(text.find(mark, word.end, latest) + 1 or latest for mark in _SENTENCE_ENDS)
    return text[start:end].strip().lstrip("」』").lstrip()
