"""From a model's name or path to a model that can analyze. Each kind is imported only as it is loaded."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from hiragana_ma.errors import ModelError
from hiragana_ma.model_file import ModelFile, locate

if TYPE_CHECKING:
    from hiragana_ma.adapt.adaptation import Adaptation
    from hiragana_ma.adapt.user_words import UserWord
    from hiragana_ma.files import StrPath
    from hiragana_ma.lattice.tables import Array
    from hiragana_ma.tokens import Token

KINDS = _LATTICE, _ADAPTED, _BILSTM_CRF, _UNIGRAM = "lattice", "adapted", "bilstm-crf", "unigram"


class Model(Protocol):
    """Made from a model file, whose arrays it may take."""

    def find_words(self, text: str, firsts: Sequence[int] = ...) -> Array:
        """Three rows: the words' starts and ends, and the numbers by which `tokens` labels them.

        Several texts may come joined by line breaks, and then `firsts` has the start of each.
        """

    def tokens(self, text: str, starts: list[int], ends: list[int], entries: list[int]) -> list[Token]: ...


def load_model(model: StrPath, user_words: Sequence[UserWord] = ()) -> tuple[Model, Mapping[str, Any]]:
    """And its card."""
    stored = ModelFile.load(locate(model), *KINDS)
    try:
        return _adapted(model, stored, user_words) if user_words or stored.kind == _ADAPTED else _plain(
            stored
        ), stored.card
    except KeyError as error:
        raise ModelError(f"{model}: damaged, as it lacks the array {error}") from error


def load_base(model: StrPath, stored: ModelFile | None = None) -> tuple[ModelFile, Adaptation, str]:
    """The lattice under a model, what has been put on top of it, and the lattice's lasting name."""
    from hiragana_ma.adapt.adaptation import Adaptation

    stored = stored or ModelFile.load(locate(model), *KINDS)
    if stored.kind == _LATTICE:
        return stored, Adaptation(), lasting_name(model)
    if stored.kind != _ADAPTED:
        raise ModelError(f"{model}: only a lattice model, such as the default, takes user words or adapts")
    try:
        name, adaptation = str(stored.card["base"]), Adaptation.unpack(stored)
    except (LookupError, TypeError, ValueError) as error:
        raise ModelError(f"{model}: damaged ({error!r})") from error
    # Two files that were moved together still find each other.
    beside = Path(model).with_name(Path(name).name)
    path = locate(name) if locate(name).exists() or not beside.exists() else beside
    return ModelFile.load(path, _LATTICE), adaptation, name


def lasting_name(model: StrPath) -> str:
    """One that holds in any working folder."""
    return str(model) if locate(model) != Path(model) else str(Path(model).absolute())


def _adapted(model: StrPath, stored: ModelFile, user_words: Sequence[UserWord]) -> Model:
    from hiragana_ma.adapt.model import AdaptedModel

    base, adaptation, _ = load_base(model, stored)
    adaptation.user_words += user_words
    return AdaptedModel(base, adaptation)


def _plain(stored: ModelFile) -> Model:
    if stored.kind == _LATTICE:
        from hiragana_ma.lattice.model import LatticeModel

        return LatticeModel(stored)
    if stored.kind == _BILSTM_CRF:
        from hiragana_ma.neural.model import NeuralModel

        return NeuralModel(stored)
    from hiragana_ma.neural.unigram.model import UnigramModel

    return UnigramModel(stored)
