"""The one file format of all models: a NumPy .npz archive with a JSON header, and no pickle."""

from __future__ import annotations

import json
import os
import tokenize
import zipfile
import zlib
from collections.abc import Container, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hiragana_ma.errors import ModelError
from hiragana_ma.files import StrPath, replacing

FORMAT_VERSION = 1
SHIPPED_MODELS = Path(__file__).parent / "models"

_HEADER = "header.json"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    tokenize.TokenError,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class ModelFile:
    """A model's arrays, and its card: the recipe that made it, and its data with their terms."""

    kind: str
    arrays: dict[str, NDArray[Any]]
    card: Mapping[str, Any] = field(default_factory=dict)

    def save(self, path: StrPath, compress: bool = True) -> None:
        header = {"format": FORMAT_VERSION, "kind": self.kind, "arrays": list(self.arrays), "card": self.card}
        with replacing(path) as partial, partial.open("wb") as file:
            with zipfile.ZipFile(
                file, "w", zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            ) as archive:
                with archive.open(_HEADER, "w") as member:
                    member.write(json.dumps(header, ensure_ascii=False, indent=1).encode())
                for name, array in self.arrays.items():
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        np.save(member, array, allow_pickle=False)
            # Or a power cut could leave the new name on a file whose contents never reached the disk.
            file.flush()
            os.fsync(file.fileno())

    @classmethod
    def load(cls, path: StrPath, *kinds: str, only: Container[str] | None = None) -> ModelFile:
        """Read a model of one of the kinds, with all its arrays or `only` some. Checksums catch damage."""
        if not Path(path).is_file():
            raise ModelError(f"{path}: no such model file")
        try:
            with zipfile.ZipFile(path) as archive:
                header = json.loads(archive.read(_HEADER))
                _check_header(path, header, kinds)
                names = [name for name in header["arrays"] if only is None or name in only]
                # Inflating is a quarter of start-up, and runs outside the GIL.
                with ThreadPoolExecutor(2) as pool:
                    arrays = list(pool.map(lambda name: _read_array(archive, f"{name}.npy"), names))
                return cls(header["kind"], dict(zip(names, arrays, strict=True)), header["card"])
        except _DAMAGE as error:
            raise ModelError(f"{path}: damaged, or not a hiragana-ma model ({error})") from error


def locate(model: StrPath) -> Path:
    """The file of a shipped model given by name; anything else is a path."""
    shipped = {path.stem: path for path in SHIPPED_MODELS.glob("*.npz")}
    return shipped.get(model, Path(model)) if isinstance(model, str) else Path(model)


def pack_text(text: str) -> NDArray[np.uint8]:
    """Text as an array that a model file can hold."""
    return np.frombuffer(text.encode(), np.uint8)


def unpack_text(array: NDArray[np.uint8]) -> str:
    return array.tobytes().decode()


def pack_lines(lines: Iterable[str]) -> NDArray[np.uint8]:
    return pack_text("".join([f"{line}\n" for line in lines]))


def unpack_lines(array: NDArray[np.uint8]) -> list[str]:
    return unpack_text(array).split("\n")[:-1]


def _check_header(path: StrPath, header: dict[str, Any], kinds: tuple[str, ...]) -> None:
    if header["format"] > FORMAT_VERSION:
        raise ModelError(
            f"{path}: written in model format {header['format']}, but this release reads up to "
            f"format {FORMAT_VERSION}; upgrade hiragana-ma"
        )
    if kinds and header["kind"] not in kinds:
        raise ModelError(f"{path}: a {header['kind']} model, where a {' or '.join(kinds)} model is needed")


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        # The checksum is only tested once a member has been read to its end.
        if member.read(1):
            raise ValueError(f"{name} is longer than its header says")
        return array
