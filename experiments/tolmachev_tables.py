"""Score the Jumandic models on both test sets, as written and in hiragana, and plot the size ablation.

    python experiments/tolmachev_tables.py DATA RUNS RESULTS

RUNS holds the finished folders of tolmachev.toml and tolmachev-sizes.toml.
"""

from __future__ import annotations

import argparse
import logging
import tomllib
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from hiragana_ma import HiraganaMaError
from hiragana_ma.evaluate import Genre, System, evaluate, read_genres
from hiragana_ma.evaluate.peers import PEERS
from hiragana_ma.model_file import ModelFile, locate

CORPORA = {"kwdlc": "KWDLC", "wikipedia-annotated": "Wikipedia"}
SCRIPTS = {"original": "as written", "kana": "hiragana"}
ENCODERS = {"lstm": "L", "attention": "S"}
STAGES = ("G", "B", "T", "BG", "TG", "B-G", "TG-kana")
SIZES = {
    "embedding": "Embedding",
    "width": "Shared width",
    "hidden": "A head's width",
    "inner": "Inner width",
}


def installed_peers() -> list[System]:
    found = []
    for name in ("mecab-jumandic", "juman", "jumanpp"):
        try:
            PEERS[name]()
            found.append(System.named(name))
        except HiraganaMaError as error:
            print(f"{name} is missing: {error}")
    return found


def score(peers: Sequence[System], models: dict[str, Path], genres: Sequence[Genre]) -> pd.DataFrame:
    systems = [*peers, *(System.of_models(name, [path]) for name, path in models.items())]
    scores = evaluate(systems, genres, baselines=()).scores
    columns = ["model", "genre", "script", "sentences", "seen", "seg", "pos1", "pos", "lemma"]
    return scores[scores.genre.isin(CORPORA)][columns]


def weights_in(model: Path) -> int:
    return sum(array.size for name, array in ModelFile.load(model).arrays.items() if "." in name)


def table(scores: pd.DataFrame, models: dict[str, Path]) -> str:
    places = [(genre, script) for script in SCRIPTS for genre in CORPORA]
    titles = [f"{CORPORA[genre]}, {SCRIPTS[script]}" for genre, script in places]
    rows = [["Seg / +P1 / +P2", *titles, "Weights"], ["---", *["---"] * len(places), "---:"]]
    for name, own in scores.groupby("model", sort=False):
        figures = own.set_index(["genre", "script"])[["seg", "pos1", "pos"]]
        cells = [" / ".join(f"{it:.2f}" for it in figures.loc[place]) for place in places]
        weights = weights_in(models[str(name)]) if name in models else 0
        rows.append([str(name), *cells, f"{weights:,}" if weights else ""])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def plot_sizes(f1: dict[str, float], base: dict[str, int], path: Path) -> None:
    figure = Figure((9, 2.8), layout="constrained")
    panels = figure.subplots(1, len(SIZES), sharey=True)
    for axes, (size, title) in zip(panels, SIZES.items(), strict=True):
        points = {int(name.partition("-")[2]): it for name, it in f1.items() if name.startswith(f"{size}-")}
        values, heights = zip(*sorted((points | {base[size]: f1["base"]}).items()), strict=True)
        axes.plot(values, heights, "o-", color="#0072b2", label="Self-attention")
        if "juman" in f1:
            axes.axhline(f1["juman"], color="#d55e00", linestyle="--", label="JUMAN")
        axes.set_xscale("log", base=2)
        axes.set_xticks(values, list(map(str, values)))
        axes.set_xlabel(title)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Seg F1 on KWDLC")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("data", "runs", "results"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    logging.basicConfig()
    options.results.mkdir(parents=True, exist_ok=True)
    paths = [(name, options.data / "gold" / f"{name}.tar.xz") for name in CORPORA]
    genres = {script: read_genres(paths, script=script, split="test") for script in SCRIPTS}
    peers = installed_peers()

    models = {"teacher": options.runs / "tolmachev" / "models" / "lstm" / "teacher.npz"}
    for variant, letter in ENCODERS.items():
        folder = options.runs / "tolmachev" / "models" / variant
        models |= {f"{letter}:{stage}": folder / f"{stage}.npz" for stage in STAGES}
    models["jumandic"] = locate("jumandic")
    scores = pd.concat([score(peers, models, it) for it in genres.values()])
    scores.to_csv(options.results / "scores.csv", index=False)
    (options.results / "table3.md").write_text(table(scores, models), "utf-8")

    config = tomllib.loads(Path(__file__).with_name("tolmachev-sizes.toml").read_text("utf-8"))
    models = {it: options.runs / "tolmachev-sizes" / "models" / it / "T.npz" for it in config["variants"]}
    scores = score(peers, models, genres["original"][:1])
    scores.to_csv(options.results / "sizes.csv", index=False)
    plot_sizes(
        dict(zip(scores.model, scores.seg, strict=True)), config["settings"], options.results / "sizes.png"
    )


if __name__ == "__main__":
    main()
