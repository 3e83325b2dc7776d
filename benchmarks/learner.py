"""Time the teachers' tools beside their peers, on one thread.

    python benchmarks/learner.py CORPUS

CORPUS is ordinary Japanese, which is timed in hiragana. jreadability gives the score alone, where `read`
makes a whole report.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import budoux
import fugashi
from jreadability import compute_readability
from speed import read_both_scripts
from timing import race, rounds_of

from hiragana_ma.learner import add_spaces, read, write_kanji

sys.path.append(str(Path(__file__).parents[1] / "experiments"))
from anthy import Anthy

SENTENCES_FOR_ANTHY = 2400


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    _, texts = read_both_scripts(parser.parse_args().corpus)
    phrases, tagger, anthy = budoux.load_default_japanese_parser(), fugashi.Tagger(), Anthy()
    print("| Work | Beside | Ours, characters/s | Theirs | Ratio (range) |")
    print("| --- | --- | ---: | ---: | ---: |")
    for work, peer, ours, theirs, sentences in (
        ("`add_spaces`", "BudouX", add_spaces, phrases.parse, texts),
        ("`write_kanji`", "Anthy", write_kanji, anthy, texts[:SENTENCES_FOR_ANTHY]),
    ):
        cells = race(lambda it: list(map(ours, it)), lambda it: list(map(theirs, it)), rounds_of(sentences))  # noqa: B023
        print(f"| {work} | {peer} | {cells} |", flush=True)
    cells = race(
        lambda it: read("\n".join(it)),
        lambda it: compute_readability("\n".join(it), tagger),
        rounds_of(texts),
    )
    print(f"| `read` | jreadability | {cells} |")


if __name__ == "__main__":
    main()
