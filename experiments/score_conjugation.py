"""Score conjugation types and forms on OpenCHJ files, rewritten in hiragana.

    python experiments/score_conjugation.py STORY.txt...

An inflected word is right only if its boundaries, its type and its form all are.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from hiragana_ma import Analyzer
from hiragana_ma.convert import Teacher, UnreadableError, rewrite
from hiragana_ma.corpus import read_corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    analyzer, teacher = Analyzer(), Teacher()
    inflected = right = unreadable = 0
    for path in parser.parse_args().files:
        for gold in read_corpus(path, "openchj"):
            try:
                sentence = rewrite(teacher.annotate(gold), "kana")
            except UnreadableError:
                unreadable += 1
                continue
            found = {
                (t.start, t.end, t.conjugation_type, t.conjugation_form) for t in analyzer(sentence.text)
            }
            for span, word in zip(sentence.spans(), gold.words, strict=True):
                if word.conjugation_type:
                    inflected += 1
                    right += (*span, word.conjugation_type, word.conjugation_form) in found
    print(f"{right:,} of {inflected:,} inflected words right: {100 * right / max(inflected, 1):.2f}%")
    print(f"{unreadable} sentences left out as unreadable")


if __name__ == "__main__":
    main()
