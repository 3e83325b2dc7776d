"""Adapt a model to each genre, and count its errors there and on other text, all in hiragana.

    python experiments/score_adaptation.py BASE.npz news-test.jsonl laws--egov.txt.xz...

BASE.npz is from experiments/adaptation-base.toml. Each genre's documents are dealt into parts. The model is
adapted to 5,000 sentences of the train part, and scored on 2,000 of another, against the teacher's labels.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hiragana_ma import Analyzer
from hiragana_ma.adapt.learning import count_errors
from hiragana_ma.chain.corpora import Corpora
from hiragana_ma.chain.sources import Source
from hiragana_ma.convert import Teacher, UnreadableError, rewrite
from hiragana_ma.corpus import Sentence, read_corpus
from hiragana_ma.corpus.split import Split
from hiragana_ma.text.characters import has_japanese

LEARNED, SCORED = 5000, 2000


def parts_of(path: Path, part: str) -> tuple[list[str], list[Sentence]]:
    corpora, teacher, scored = Corpora({"": [Source(path.name)]}, path.parent, Split()), Teacher(), []
    for pick in corpora.pick("", part, sys.maxsize)[:SCORED]:
        with suppress(UnreadableError):
            scored.append(rewrite(teacher.annotate(pick.sentence), "kana"))
    return [pick.sentence.text for pick in corpora.pick("", "train", sys.maxsize)[:LEARNED]], scored


def error_rate(analyzer: Analyzer, sentences: Sequence[Sentence]) -> float:
    """The percentage of Japanese words whose boundaries or lemma are wrong."""
    errors = words = 0
    for sentence, tokens in zip(sentences, analyzer.pipe(it.text for it in sentences), strict=True):
        errors += count_errors(sentence.words, tokens)
        words += sum(has_japanese(word.surface) for word in sentence.words)
    return 100 * errors / words


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("base", type=Path)
    parser.add_argument("other", type=Path, help="labelled text of another genre")
    parser.add_argument("genres", nargs="+", type=Path)
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--keep", type=Path, help="a folder for the adapted models")
    options = parser.parse_args()
    base, other = Analyzer(options.base), [rewrite(it, "kana") for it in read_corpus(options.other)]
    print("| Genre | Errors before, % | After | Fewer | Seconds | kB | Other text before | After |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
    for genre in options.genres:
        texts, scored = parts_of(genre, options.part)
        name = genre.name.partition(".")[0]
        with tempfile.TemporaryDirectory() as folder:
            text, model = Path(folder, "text.txt"), Path(options.keep or folder, f"{name}.npz")
            text.write_text("\n".join(texts), "utf-8")
            command = [
                sys.executable,
                "-m",
                "hiragana_ma",
                "adapt",
                text,
                "--model",
                options.base,
                "-o",
                model,
            ]
            start = time.perf_counter()
            subprocess.run([*command, "--force"], check=True, stdout=sys.stderr)
            seconds, adapted, size = time.perf_counter() - start, Analyzer(model), model.stat().st_size
        before, after = error_rate(base, scored), error_rate(adapted, scored)
        cells = f"{before:.2f} | {after:.2f} | {1 - after / before:.0%} | {seconds:.0f} | {size / 1000:.0f}"
        print(f"| {name} | {cells} | {error_rate(base, other):.2f} | {error_rate(adapted, other):.2f} |")


if __name__ == "__main__":
    main()
