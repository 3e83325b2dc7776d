"""Every training that a config asks for, parents first, with its settings worked out and checked."""

from __future__ import annotations

import shutil
from dataclasses import asdict, dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from hiragana_ma.chain.config import Config, Stage, Variant
from hiragana_ma.chain.kinds import KINDS
from hiragana_ma.errors import InputError
from hiragana_ma.jumandic.jumanpp import JUMANPP
from hiragana_ma.model_file import ModelFile, locate
from hiragana_ma.tables import check_choice, from_table


@dataclass(frozen=True)
class Step:
    """One stage, in one variant, with one seed."""

    name: str
    variant: str
    seed: int | None  # None where the config lists no seeds
    stage: Stage
    kind: str
    settings: Any
    model: Path
    parent: Path | None
    teacher: Path | str | None  # a model file or a program

    @property
    def label(self) -> str:
        return "/".join(filter(None, [_run_name(self.variant, self.seed), self.name]))


def plan(config: Config, path: Path, folder: Path) -> list[Step]:
    """`path` is the config's, and `folder` is where the models go."""
    parents = {
        name: {stage.parent, stage.teacher} & config.stages.keys() for name, stage in config.stages.items()
    }
    try:
        order = list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        raise InputError(
            f"{path}: these stages are their own ancestors: {', '.join(error.args[1][1:])}"
        ) from None
    planned: list[Step] = []
    for variant_name, variant in (config.variants or {"": Variant()}).items():
        for seed in dict.fromkeys(variant.seeds or config.seeds) or [None]:
            steps: dict[str, Step] = {}
            for name in order:
                stage = config.stages[name]
                place = str(path) if config.is_recipe else f"{path}, stages.{name}"
                kind = _checked_kind(stage, config, place)
                parent, inherited = _parent(stage, kind, steps, config, path, place)
                layers = [config.settings, variant.settings] if kind == config.kind else []
                layers += [stage.settings, {} if seed is None else {"seed": seed}]
                if stage.parent in steps:
                    layers = layers[-2:]  # the others came down through the parent
                settings = _settings(kind, inherited, layers, place)
                model = folder / _run_name(variant_name, seed) / f"{name}.npz"
                teacher = _teacher(stage.teacher, steps, config, path, place)
                steps[name] = Step(name, variant_name, seed, stage, kind, settings, model, parent, teacher)
            planned += steps.values()
    return planned


def _run_name(variant: str, seed: int | None) -> str:
    return "-".join(filter(None, [variant, "" if seed is None else f"seed{seed}"]))


def _checked_kind(stage: Stage, config: Config, place: str) -> str:
    kind = stage.kind or config.kind
    if kind not in KINDS:
        raise InputError(f"{place}: kind must be one of {', '.join(KINDS)}, not {kind!r}")
    if not KINDS[kind].is_network and (stage.parent or stage.script):
        raise InputError(f"{place}: a {kind} model takes no parent and no script")
    if not KINDS[kind].learns_from_silver and (stage.teacher or stage.gold):
        raise InputError(f"{place}: a {kind} model takes no teacher and no gold")
    return kind


def _parent(
    stage: Stage, kind: str, steps: dict[str, Step], config: Config, path: Path, place: str
) -> tuple[Path | None, dict[str, Any]]:
    """The parent's file, and the settings that it hands down."""
    if not stage.parent:
        return None, {}
    if step := steps.get(stage.parent):
        if step.kind != kind:
            raise InputError(f"{place}: its parent is a {step.kind} model, where a {kind} model is needed")
        return step.model, asdict(step.settings)
    return _model_file(stage.parent, kind, config, path, place)


def _teacher(name: str, steps: dict[str, Step], config: Config, path: Path, place: str) -> Path | str | None:
    if not name:
        return None
    if step := steps.get(name):
        file, settings = step.model, vars(step.settings) if step.settings else {}
    elif name == JUMANPP:
        if not shutil.which(JUMANPP):
            raise InputError(f"{place}: its teacher is Juman++, but there is no {JUMANPP} on the PATH")
        return name
    else:
        file, settings = _model_file(name, "lattice", config, path, place)
    if settings.get("dictionary") != "jumandic":
        raise InputError(f'{place}: its teacher must be {JUMANPP}, or a lattice with dictionary = "jumandic"')
    return file


def _model_file(name: str, kind: str, config: Config, path: Path, place: str) -> tuple[Path, dict[str, Any]]:
    """A model from outside the chain, and its settings."""
    file = path.parent / locate(name)
    if not file.is_file():
        check_choice(name, config.stages, f"{place}: no stage or model file is called")
    return file, dict(ModelFile.load(file, kind, only=()).card["settings"])


def _settings(kind: str, inherited: dict[str, Any], layers: list[dict[str, Any]], place: str) -> Any:
    definition = KINDS[kind]
    if definition.settings is None:
        if any(key != "seed" for layer in layers for key in layer):
            raise InputError(f"{place}: a {kind} model has no settings")
        return None
    own = {key: value for layer in layers for key, value in layer.items()}
    base = inherited
    if definition.presets and "preset" in own:
        preset = str(own.pop("preset"))
        check_choice(preset, definition.presets, f"{place}, settings: unknown preset")
        base = asdict(definition.settings(**definition.presets[preset]))
    settings = from_table(definition.settings, base | own, f"{place}, settings")
    for key in definition.fixed_by_parent if inherited else ():
        if getattr(settings, key) != inherited[key]:
            raise InputError(f"{place}: {key} must stay {inherited[key]}, as in the parent")
    return settings
