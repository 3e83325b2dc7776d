"""Time the analyzer beside fugashi with unidic-lite, on one thread.

    python benchmarks/speed.py CORPUS

CORPUS is ordinary Japanese in any format that `read_corpus` knows by name. It is timed as it is,
and again in hiragana. Each round has sentences of its own, so nobody is timed on text already seen.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path

import fugashi
from timing import ROUNDS, Job, characters_in, race, rounds_of

from hiragana_ma import Analyzer
from hiragana_ma.convert import Teacher, UnreadableError, rewrite
from hiragana_ma.corpus import Sentence, read_corpus

MOST_SENTENCES = 40_000
SENTENCES_PER_DOCUMENT = 100


def jobs() -> dict[str, tuple[Job, Job]]:
    """For each way of calling, ours and fugashi's."""
    analyzer, tagger, splitter = Analyzer(), fugashi.Tagger(), fugashi.Tagger("-Owakati")

    def ours(texts: Sequence[str]) -> None:
        for text in texts:
            for token in analyzer(text):
                _ = token.surface, token.pos, token.lemma

    def piped(texts: Sequence[str]) -> None:
        for tokens in analyzer.pipe(texts):
            for token in tokens:
                _ = token.surface, token.pos, token.lemma

    def theirs(texts: Sequence[str]) -> None:
        for text in texts:
            for node in tagger(text):
                feature = node.feature
                _ = node.surface, feature.pos1, feature.lemma

    def on_documents(job: Job) -> Job:
        size = SENTENCES_PER_DOCUMENT
        return lambda texts: job(["".join(texts[i : i + size]) for i in range(0, len(texts), size)])

    return {
        "a call a sentence": (ours, theirs),
        "pipe": (piped, theirs),
        "a call a document": (on_documents(ours), on_documents(theirs)),
        "words only": (
            lambda texts: [analyzer.wakati(text) for text in texts],
            lambda texts: [splitter.parse(text).split() for text in texts],
        ),
    }


def compare(script: str, texts: Sequence[str]) -> None:
    for name in jobs():
        contenders = jobs()[name]  # made anew, so that no job warms another's caches
        print(f"| {script} | {name} | {race(*contenders, rounds_of(texts))} |", flush=True)


def compare_threads(texts: Sequence[str]) -> None:
    analyzer, size = Analyzer(), SENTENCES_PER_DOCUMENT

    def on(threads: int) -> Job:
        def job(texts: Sequence[str]) -> None:
            batches = [texts[i : i + size] for i in range(0, len(texts), size)]
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(lambda batch: sum(map(len, analyzer.pipe(batch))), batches))

        return job

    # Each gets sentences of its own, or the second would find their words decoded already.
    two, one = on(2), on(1)
    halves = lambda it: two(it[::2]), lambda it: one(it[1::2])
    print("\nTwo threads, beside one:", race(*halves, rounds_of(texts), lambda it: characters_in(it) // 2))


def read_both_scripts(corpus: Path) -> tuple[list[str], list[str]]:
    """Its sentences as they are, and in hiragana."""
    ordinary = [sentence.text for sentence in islice(read_corpus(corpus), MOST_SENTENCES)]
    if len(ordinary) < 10 * ROUNDS:
        raise SystemExit(f"the corpus needs at least {10 * ROUNDS} sentences")
    teacher, hiragana = Teacher(), []
    for text in ordinary:
        with suppress(UnreadableError):
            hiragana.append(rewrite(teacher.annotate(Sentence(text)), "kana").text)
    return ordinary, hiragana


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    ordinary, hiragana = read_both_scripts(parser.parse_args().corpus)
    print("| Text | Called as | Ours, characters/s | fugashi | Ratio (range) |")
    print("| --- | --- | ---: | ---: | ---: |")
    compare("hiragana", hiragana)
    compare("ordinary", ordinary)
    compare_threads(hiragana)


if __name__ == "__main__":
    main()
