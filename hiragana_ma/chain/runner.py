"""Running a config's trainings, each only if no finished model has the same inputs."""

from __future__ import annotations

import json
import logging
import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path

from hiragana_ma.chain.cards import with_card
from hiragana_ma.chain.config import Config
from hiragana_ma.chain.corpora import Corpora, Pick
from hiragana_ma.chain.job import Job
from hiragana_ma.chain.kinds import KINDS
from hiragana_ma.chain.labelling import Labeller, digest
from hiragana_ma.chain.plan import Step, plan
from hiragana_ma.convert.reading_model import SHIPPED_MODEL
from hiragana_ma.errors import InputError, ModelError, import_extra
from hiragana_ma.files import remove_partial_files, replacing
from hiragana_ma.model_file import ModelFile
from hiragana_ma.parallel import Executor
from hiragana_ma.team import Team

log = logging.getLogger(__name__)

_DEV_CHARACTERS = 20_000
# Sentences that can't be written in the script are lost, so a few more are picked than are wanted.
_SPARE = 1.1


class Chain:
    """A checked config, and the folder that holds its work. Making one reads no corpus and writes nothing."""

    def __init__(self, config: Config, path: Path, data: Path, folder: Path, executor: Executor) -> None:
        self.config, self.path, self.data, self.folder = config, path, data, folder
        self.steps = plan(self.config, path, folder / "models")
        self.corpora = Corpora(self.config.corpora, data, self.config.split)
        self.labeller = Labeller(folder / "labelled", executor)

    @contextmanager
    def holding_folder(self, team: Team) -> Iterator[None]:
        """Keeps other runs out of the folder, and clears what a killed one left half written."""
        if not team.leads:
            yield
            return
        filelock = import_extra("filelock")
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.folder / ".lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(f"another run is using {self.folder}: wait for it, or pass --folder") from None
        try:
            for written in ("models", "labelled"):
                remove_partial_files(self.folder / written)
            yield
        finally:
            lock.release()

    def train(self, team: Team) -> None:
        for name in dict.fromkeys(name for step in self.steps for name in step.stage.all_corpora):
            if not self.corpora.pick(name, "train"):
                raise InputError(
                    f"{self.path}: nothing to train on in {name}: its train part has no sentences"
                )
        finished: dict[str, Path] = {}
        for number, step in enumerate(self.steps, 1):
            job, place = self._job(step, team), f"{step.label} ({number} of {len(self.steps)})"
            with team.leader_first():
                is_finished = self._take_up(step.model, job.key, finished.get(job.key))
            if is_finished:
                log.info("%s: reused", place)
            elif team.leads or KINDS[step.kind].is_network:
                log.info("%s: training", place)
                outcome = KINDS[step.kind].train(job)
                if team.leads:
                    self._set_aside(step.model)
                    with_card(outcome, step, self.config, job.key).save(step.model)
                    job.checkpoint.unlink(missing_ok=True)
            finished[job.key] = step.model
            team.wait()

    def _take_up(self, model: Path, key: str, twin: Path | None) -> bool:
        """Whether a model with these inputs is in its place, or could be put there from elsewhere."""
        if _key_of(model) == key:
            return True
        earlier = twin or self._superseded(key)
        if _key_of(earlier) != key:
            return False
        self._set_aside(model)
        with replacing(model) as partial:
            shutil.copyfile(earlier, partial)
        self._superseded(key).unlink(missing_ok=True)
        return True

    def _set_aside(self, model: Path) -> None:
        """Hours of training are not lost to a setting that is changed, and then changed back."""
        if key := _key_of(model):
            self._superseded(key).parent.mkdir(exist_ok=True)
            model.replace(self._superseded(key))

    def _superseded(self, key: str) -> Path:
        return self.folder / "superseded" / f"{key}.npz"

    def _job(self, step: Step, team: Team) -> Job:
        names, is_network = step.stage.corpora, KINDS[step.kind].is_network
        each = math.ceil(step.stage.characters / len(names))
        spare = (
            step.settings.candidates if KINDS[step.kind].learns_from_silver else _SPARE if is_network else 1
        )
        train = [self.corpora.pick(name, "train", int(each * spare)) for name in names]
        gold = [pick for name in step.stage.gold for pick in self.corpora.pick(name, "train")]
        gold.sort(key=attrgetter("fingerprint"))  # so that any part of it is a fair sample
        tested = step.stage.gold or names if is_network else []
        dev = [self.corpora.pick(name, "dev", _DEV_CHARACTERS // len(tested)) for name in tested]
        return Job(
            label=step.label,
            key=_key(step, train, gold),
            settings=step.settings,
            scripts=step.stage.scripts,
            train=train,
            gold=gold,
            dev=dev,
            characters=each,
            parent=step.parent,
            teacher=step.teacher,
            checkpoint=step.model.with_suffix(".checkpoint"),
            checkpoint_seconds=self.config.checkpoint_seconds,
            labeller=self.labeller,
            team=team,
        )


def _key(step: Step, train: list[list[Pick]], gold: list[Pick]) -> str:
    """Stands for all that the model depends on. Files count by their sentences, not by name or date."""
    readings = blake2b(SHIPPED_MODEL.read_bytes()).digest()
    inputs = {
        "name": step.name,
        "kind": step.kind,
        "settings": step.settings and asdict(step.settings),
        "scripts": step.stage.scripts,
        "characters": step.stage.characters,
        "parent": _contents(step.parent),
        "teacher": _contents(step.teacher),
        "corpora": step.stage.corpora,
        "sentences": [digest((pick.sentence for pick in it), readings) for it in (*train, gold)],
        "roles": [(it.dated, it.teaches) for it in dict.fromkeys(pick.source for c in train for pick in c)],
    }
    return blake2b(json.dumps(inputs).encode(), digest_size=16).hexdigest()


def _contents(model: Path | str | None) -> str | None:
    return blake2b(model.read_bytes()).hexdigest() if isinstance(model, Path) else model


def _key_of(model: Path) -> str | None:
    with suppress(ModelError):
        key = str(ModelFile.load(model).card.get("key", ""))
        return key if key.isalnum() else None
    return None
