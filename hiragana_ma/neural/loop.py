"""The training loop: seeded, resumable, and the same on one CPU as on several GPUs."""

from __future__ import annotations

import logging
import math
import time
import zlib
from typing import Any

import numpy as np
import torch

from hiragana_ma.errors import HiraganaMaError
from hiragana_ma.neural.checkpoint import Checkpoint, Progress
from hiragana_ma.neural.examples import Array, Examples, batches_by_length, padded
from hiragana_ma.neural.hardware import best_device
from hiragana_ma.neural.learner import Learner, TrainedT
from hiragana_ma.neural.settings import TrainingSettings
from hiragana_ma.neural.stored import SettingsT
from hiragana_ma.neural.updates import Updater
from hiragana_ma.neural.vocabulary import Vocabulary
from hiragana_ma.progress import progress_bar
from hiragana_ma.team import Team

log = logging.getLogger(__name__)

_CURVE_POINTS = 15
_ALONE = Team()


def fit(
    kind: type[Learner[SettingsT, TrainedT]],
    examples: Examples,
    settings: SettingsT,
    *,
    parent: TrainedT | None = None,
    dev: Examples | None = None,
    checkpoint: Checkpoint | None = None,
    team: Team = _ALONE,
    name: str = "training",
) -> tuple[TrainedT, Progress]:
    """Train a new network, or a copy of `parent`. Its curve has the accuracy on `dev`."""
    torch.manual_seed(settings.seed)
    network = (
        kind.continuing(parent, settings, examples)
        if parent
        else kind(settings, Vocabulary().grown(examples))
    )
    updater = Updater(network, best_device(), team)
    progress = checkpoint.restore(network, updater.optimizers) if checkpoint else Progress()
    if progress.batches and team.leads:
        log.info("%s: resuming after %s characters", name, f"{progress.characters:,}")
    epochs = settings.passes(len(examples.codes))
    labels, batches = examples.labels_among(network.vocabulary.tags), _plan(examples, settings, epochs)
    # The loss is a sentence's on average. Each batch's own count would slight short sentences.
    weight = len(batches) / (len(examples.lengths) * epochs)
    saved_at = time.monotonic()
    with progress_bar(name, len(examples.codes) * epochs, progress.characters, team.leads) as bar:
        while progress.batches < len(batches):
            started, first = time.monotonic(), progress.batches
            shared = batches[first : first + team.size]
            # A process that the last step has no batch for still has to take part in it.
            own = shared[team.rank % len(shared)]
            runs = examples.starts[own], examples.lengths[own]
            loss = updater.step(
                (padded(examples.codes, *runs), runs[1], padded(labels, *runs)),
                weight,
                done=(first + len(shared) / 2) / len(batches),
                seed=zlib.crc32(f"{settings.seed} {first + team.rank}".encode()),
            )
            if not math.isfinite(loss):
                raise HiraganaMaError(f"{name}: the loss is no longer finite; lower learning_rate")
            progress.batches += len(shared)
            progress.characters += sum(int(examples.lengths[batch].sum()) for batch in shared)
            progress.recent_loss += loss
            progress.recent_characters += int(runs[1].sum())
            progress.seconds += time.monotonic() - started
            bar.update(progress.characters - bar.n)
            if _CURVE_POINTS * progress.batches // len(batches) > _CURVE_POINTS * first // len(batches):
                bar.set_postfix(_add_point(progress, network, dev if team.leads else None), refresh=False)
            if checkpoint and team.leads and time.monotonic() - saved_at >= checkpoint.every_seconds:
                checkpoint.save(network, updater.optimizers, progress)
                saved_at = time.monotonic()
    return network.trained(), progress


def _plan(examples: Examples, settings: TrainingSettings, epochs: int) -> list[Array]:
    """Every batch of every epoch, in order."""
    random, plan = np.random.default_rng(settings.seed), []
    for _ in range(epochs):
        order = random.permutation(len(examples.lengths))
        batches = batches_by_length(examples.lengths, settings.batch_characters, order)
        plan += [batches[index] for index in random.permutation(len(batches))]
    return plan


def _add_point(progress: Progress, network: Learner[Any, Any], dev: Examples | None) -> dict[str, float]:
    figures = {"loss": round(progress.recent_loss / progress.recent_characters, 5)}
    if dev and len(dev.codes):
        figures["accuracy"] = round(network.trained().accuracy(dev), 3)
    progress.curve.append({"characters": progress.characters, **figures})
    progress.recent_loss, progress.recent_characters = 0.0, 0
    return figures
