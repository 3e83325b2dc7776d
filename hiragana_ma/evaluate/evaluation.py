"""Running analyzers over genres."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from hiragana_ma.errors import InputError
from hiragana_ma.evaluate.genres import MECAB, Genre
from hiragana_ma.evaluate.measures import Counts, Span, count, expected_spans, found_spans
from hiragana_ma.evaluate.mistakes import MistakeLog
from hiragana_ma.evaluate.results import FORMAT_VERSION, Effect, ErrorAnalysis, Results, Table, pairs_shown
from hiragana_ma.evaluate.significance import Floats
from hiragana_ma.evaluate.summary import Summary, Tally
from hiragana_ma.evaluate.systems import System
from hiragana_ma.files import StrPath
from hiragana_ma.progress import progress_bar
from hiragana_ma.tables import check_choice

log = logging.getLogger(__name__)

# With this share of its sentences trained on, a genre is a closed test whatever its name.
_CLOSING_SHARE = 0.5
_FEWEST_KANJI = 0.03  # ordinary text has 10% to 50%


def evaluate(
    systems: Sequence[System | StrPath],
    genres: Sequence[Genre],
    *,
    baselines: Sequence[str] | None = None,
    closed: Collection[str] = (),
    tables: Sequence[Table] = (),
    effects: Sequence[Effect] = (),
) -> Results:
    """Score models or peers, and test each against the `baselines`, or else against the first.

    `closed` names further genres to treat as closed tests. `tables` and `effects` lay out the report, and
    choose the pairs to test in the place of `baselines`.
    """
    named = [it if isinstance(it, System) else System.named(it) for it in systems]
    names = [system.name for system in named]
    _check(names, genres, baselines or (), closed)
    if not tables:
        tables = [
            Table("All models", names, list(dict.fromkeys(names[:1] if baselines is None else baselines)))
        ]
        effects = effects or ([Effect("Differences", tables[0].pairs)] if tables[0].pairs else [])
    pairs = pairs_shown(tables, effects)
    tallies, errors = _run(named, genres, closed)
    kinds = dict.fromkeys(genre.labels for genre in genres)
    summaries = [_summary(tallies, [it for it in genres if it.labels == labels]) for labels in kinds]
    notes = list(_notes(named, genres, tallies))
    for note in notes:
        log.warning("%s", note)
    return Results(
        FORMAT_VERSION,
        titles={system.name: system.title or system.name for system in named},
        score_rows=[row for name in names for summary in summaries for row in summary.scores(name)],
        comparison_rows=[
            row for pair in pairs for summary in summaries for row in summary.comparisons(*pair)
        ],
        errors=errors,
        notes=notes,
        tables=list(tables),
        effects=list(effects),
    )


def _check(
    models: list[str], genres: Sequence[Genre], baselines: Sequence[str], closed: Collection[str]
) -> None:
    names = [genre.name for genre in genres]
    for kind, given in (("model", models), ("genre", names)):
        if not given:
            raise InputError(f"an evaluation needs a {kind}")
        if repeated := [name for name, times in Counter(given).items() if times > 1]:
            raise InputError(f"the {kind} {repeated[0]} comes twice")
    if len({genre.script for genre in genres}) > 1:
        raise InputError("the genres of one evaluation must be in one script")
    for baseline in baselines:
        check_choice(baseline, models, "the models don't include the baseline")
    for genre in closed:
        check_choice(genre, names, "the genres don't include the closed")


def _run(
    systems: list[System], genres: Sequence[Genre], closed: Collection[str]
) -> tuple[dict[str, dict[str, Tally]], list[ErrorAnalysis]]:
    cases: list[tuple[str, str, list[Span]]] = [
        (genre.labels, sentence.text, expected_spans(sentence))
        for genre in genres
        for sentence in genre.sentences
    ]
    texts = [text for _, text, _ in cases]
    bounds = np.cumsum([len(genre.sentences) for genre in genres[:-1]], dtype=int)
    tallies, errors = {}, []
    with progress_bar(
        "evaluating", sum(map(len, texts)) * sum(len(it.runs) for it in systems), quiet_if_small=True
    ) as bar:
        for system in systems:
            counts = np.empty((len(cases), len(system.runs), len(Counts._fields)))
            logs: dict[str, MistakeLog] = defaultdict(MistakeLog)
            for run, make_analyzer in enumerate(system.runs):
                analyses = zip(cases, map(found_spans, make_analyzer().pipe(texts)), strict=True)
                for number, ((labels, text, expected), found) in enumerate(analyses):
                    counts[number, run] = count(expected, found)
                    if run == 0:
                        logs[labels].add(text, expected, found)
                    bar.update(len(text))
            errors += [
                ErrorAnalysis(system.name, kind, it.confusions(), it.commonest()) for kind, it in logs.items()
            ]
            by_genre = zip(genres, np.split(counts, bounds), strict=True)
            tallies[system.name] = {
                genre.name: _tally(system, genre, part, closed) for genre, part in by_genre
            }
    return tallies, errors


def _tally(system: System, genre: Genre, counts: Floats, closed: Collection[str]) -> Tally:
    seen = None
    if system.learned is not None:
        seen = int(np.isin(np.array(genre.fingerprints, np.uint64), system.learned).sum())
    is_closed = (
        genre.name in system.genres or genre.name in closed or (seen or 0) >= _CLOSING_SHARE * len(counts)
    )
    return Tally(counts, is_closed, seen)


def _summary(tallies: dict[str, dict[str, Tally]], genres: list[Genre]) -> Summary:
    chosen = {model: {genre.name: row[genre.name] for genre in genres} for model, row in tallies.items()}
    return Summary(chosen, genres[0].labels, genres[0].script)


def _notes(
    systems: list[System], genres: Sequence[Genre], tallies: dict[str, dict[str, Tally]]
) -> Iterator[str]:
    for system in systems:
        if system.coverage == "some":
            who = system.name if system.learned is None else f"an ancestor of {system.name}"
            yield (
                f"There is no telling whether {who} was trained on test sentences. "
                "For a model of this toolkit, name the folder of its training text with --data."
            )
        row = tallies[system.name].items()
        if leaks := [f"{it.seen:,} of {len(it.counts):,} in {genre}" for genre, it in row if it.seen]:
            verb = "was trained on files that hold" if system.coverage == "sources" else "was trained on"
            yield f"{system.name} {verb} test sentences: {', '.join(leaks)}."
    if in_kana := [it.name for it in genres if it.labels == MECAB and it.kanji_share < _FEWEST_KANJI]:
        yield f"MeCab's labels are poor where the text has hardly any kanji, as in {', '.join(in_kana)}."
    if lost := [f"{genre.unreadable:,} in {genre.name}" for genre in genres if genre.unreadable]:
        yield f"Sentences left out, since a word has no known reading: {', '.join(lost)}."
