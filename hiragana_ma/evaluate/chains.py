"""The evaluation that a chain's config asks for, of every variant and seed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mean

from hiragana_ma.chain.cards import sources_of
from hiragana_ma.chain.plan import Step
from hiragana_ma.chain.runner import Chain
from hiragana_ma.chain.sources import Source
from hiragana_ma.convert.scripts import check_script
from hiragana_ma.corpus.formats import corpus_files
from hiragana_ma.errors import InputError
from hiragana_ma.evaluate.evaluation import evaluate
from hiragana_ma.evaluate.genres import MACRO, MICRO, Genre, labels_of, make_genre
from hiragana_ma.evaluate.peers import PEERS
from hiragana_ma.evaluate.results import Effect, Point, Results, Table, Training
from hiragana_ma.evaluate.systems import System
from hiragana_ma.loading import KINDS
from hiragana_ma.model_file import ModelFile, locate
from hiragana_ma.tables import check_choice, from_table


@dataclass(frozen=True)
class Request:
    """A config's [evaluation] table. Its tables and effects name stages, and repeat for each variant."""

    corpora: list[str] = field(default_factory=list)
    part: str = "test"
    characters: int = 0  # of each corpus
    script: str = "kana"
    others: list[str] = field(default_factory=list)  # peers, shipped models and model files
    closed: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_script(self.script)
        check_choice(self.part, ("dev", "test"), "unknown part")
        if self.characters < 0:
            raise ValueError("characters must be at least 0")


class ChainEvaluation:
    """Making one checks the request, so that a mistake in it is found before anything trains."""

    def __init__(self, chain: Chain) -> None:
        self._chain, self._place = chain, f"{chain.path}, evaluation"
        request = from_table(Request, chain.config.evaluation, self._place)
        self._steps: dict[tuple[str, str], list[Step]] = {}
        for step in chain.steps:
            self._steps.setdefault((step.variant, step.name), []).append(step)
        self._variants = list(dict.fromkeys(variant for variant, _ in self._steps))
        analyzers = {step.name for step in chain.steps if step.kind in KINDS}
        stages = [name for name in chain.config.stages if name in analyzers]
        self._request = request = _with_defaults(request, chain, stages)
        for name in (*request.corpora, *request.closed):
            check_choice(name, chain.config.corpora.keys() - {MACRO, MICRO}, f"{self._place}: unknown corpus")
        for name in request.closed:
            check_choice(name, request.corpora, f"{self._place}: its corpora don't include the closed")
        for name in request.others:
            if name in chain.config.stages:
                raise InputError(f"{self._place}: {name} in others is also the name of a stage")
            if name not in PEERS:
                ModelFile.load(self._file_of(name), *KINDS, only=())
        for name in self._names():
            check_choice(name, [*stages, *request.others], f"{self._place}: unknown model")

    def prepare(self) -> list[Genre]:
        """The test text. It is made before the training, which a fault in it would otherwise waste."""
        genres = []
        for name in dict.fromkeys(self._request.corpora):
            picks = self._chain.corpora.pick(name, self._request.part, self._request.characters)
            if not picks:
                raise InputError(
                    f"{self._place}: the {self._request.part} part of {name} is empty: change [split]"
                )
            formats = {source: self._format_of(source) for source in self._chain.config.corpora[name]}
            given = [(labels_of(pick.sentence, formats[pick.source]), pick.sentence) for pick in picks]
            genres.append(make_genre(name, given, self._request.script, self._chain.labeller.executor.jobs))
        for peer in PEERS.keys() & self._request.others:
            PEERS[peer]()
        return genres

    def run(self, genres: list[Genre]) -> Results:
        systems = {self._id(v, name): (v, name) for v in self._variants for name in self._names()}
        tables = [self._table_for(variant, it) for variant in self._variants for it in self._request.tables]
        results = evaluate(
            [self._system(variant, name) for variant, name in systems.values()],
            genres,
            closed=self._request.closed,
            # A table without stages is the same for every variant.
            tables=[table for number, table in enumerate(tables) if table not in tables[number + 1 :]],
            effects=[
                Effect(_titled(effect.title, variant), [self._ids(variant, pair) for pair in effect.pairs])
                for variant in self._variants
                for effect in self._request.effects
            ],
        )
        return replace(results, trainings=list(self._trainings()), description=self._chain.config.description)

    def _format_of(self, source: Source) -> str:
        """That of its first file, if it is a folder or an archive."""
        return next(corpus_files(self._chain.data / source.path, source.format or None))[1].name

    def _names(self) -> list[str]:
        shown = [table.models for table in self._request.tables]
        shown += [pair for effect in self._request.effects for pair in effect.pairs]
        return list(dict.fromkeys(name for names in shown for name in names))

    def _table_for(self, variant: str, table: Table) -> Table:
        models = self._ids(variant, table.models)
        title = table.title if models == table.models else _titled(table.title, variant)
        return Table(title, models, self._ids(variant, table.baselines))

    def _ids(self, variant: str, names: list[str]) -> list[str]:
        return [self._id(variant, name) for name in names]

    def _id(self, variant: str, name: str) -> str:
        return f"{variant}/{name}" if variant and (variant, name) in self._steps else name

    def _file_of(self, name: str) -> Path:
        return self._chain.path.parent / locate(name)

    def _system(self, variant: str, name: str) -> System:
        if steps := self._steps.get((variant, name)):
            models, title = [step.model for step in steps], steps[0].stage.title or name
            return System.of_models(self._id(variant, name), models, self._chain.data, title)
        if name in PEERS:
            return System.named(name)
        file = self._file_of(name)
        system = System.of_models(name, [file], self._chain.data)
        # It may know these corpora by other names.
        paths = {source["path"] for source in sources_of(ModelFile.load(file, only=()).card)}
        corpora = self._chain.config.corpora.items()
        shared = {corpus for corpus, sources in corpora if any(it.path in paths for it in sources)}
        return replace(system, genres=system.genres | shared)

    def _trainings(self) -> Iterator[Training]:
        for (variant, name), steps in self._steps.items():
            records = [ModelFile.load(step.model, only=()).card["stages"][-1] for step in steps]
            stage, first = steps[0].stage, records[0]
            seconds = [record["seconds"] for record in records if "seconds" in record]
            yield Training(
                name,
                variant,
                stage.title,
                stage.parent,
                stage.corpora,
                scripts=list(first.get("scripts", ())),
                sentences=first["sentences"],
                characters=first.get("characters"),
                epochs=first.get("epochs"),
                seconds=round(mean(seconds), 1) if seconds else None,
                hardware=first.get("hardware", ""),
                curves=[[Point(**point) for point in it["curve"]] for it in records if "curve" in it],
            )


def _with_defaults(request: Request, chain: Chain, stages: list[str]) -> Request:
    """All corpora; one table of all stages, with each one's effect on its parent; a table for the others."""
    tables, effects = list(request.tables), request.effects
    if not tables and stages:
        tables = [Table("All stages", stages, stages[:1])]
        parents = {name: chain.config.stages[name].parent for name in stages}
        pairs = [[parent, name] for name, parent in parents.items() if parent in stages]
        effects = effects or ([Effect("Effect of each stage on its parent", pairs)] if pairs else [])
    shown = {name for table in tables for name in table.models}
    if others := [name for name in dict.fromkeys(request.others) if name not in shown]:
        tables.append(Table("Other analyzers", others))
    if not tables:
        raise InputError(f"{chain.path}, evaluation: no stage is an analyzer")
    return replace(
        request, corpora=request.corpora or list(chain.config.corpora), tables=tables, effects=effects
    )


def _titled(title: str, variant: str) -> str:
    return f"{title} ({variant})" if variant else title
