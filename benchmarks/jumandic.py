"""Time models of Jumandic's tags beside JUMAN.

    python benchmarks/jumandic.py CORPUS [MODEL...]

CORPUS is ordinary Japanese. Both sides turn lines into JUMAN's format on one thread. Ours is loaded
beforehand, and JUMAN starts anew for each round, which takes it a few milliseconds.
"""

from __future__ import annotations

import argparse
import subprocess
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from timing import race, rounds_of

from hiragana_ma import Analyzer, HiraganaMaError
from hiragana_ma.corpus import read_corpus
from hiragana_ma.evaluate.peers import PEERS
from hiragana_ma.formats import FORMATS
from hiragana_ma.model_file import locate
from hiragana_ma.programs import in_full_width

MOST_SENTENCES = 8000


def ours(analyzer: Analyzer, texts: Sequence[str]) -> str:
    analyses = zip(texts, analyzer.pipe(texts), strict=True)
    return "".join([line for text, tokens in analyses for line in FORMATS["juman"](0, text, tokens)])


def juman(texts: Sequence[str]) -> bytes:
    lines = "".join([f"{text}\n" for text in texts]).encode()
    return subprocess.run(["juman", "-b"], input=lines, capture_output=True, check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("models", nargs="*", default=["jumandic"])
    options = parser.parse_args()
    try:
        PEERS["juman"]()
    except HiraganaMaError as error:
        parser.error(str(error))
    texts = [in_full_width(it.text) for it in islice(read_corpus(options.corpus), MOST_SENTENCES)]
    print("| Model | MB | Ours, characters/s | JUMAN | Ratio (range) |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for model in options.models:
        figures = race(partial(ours, Analyzer(model)), juman, rounds_of(texts))
        print(f"| {model} | {locate(model).stat().st_size / 1e6:.1f} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
