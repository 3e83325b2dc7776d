"""The open corpora of catalog.toml, with their terms and where to get them."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from hiragana_ma.errors import InputError


@dataclass(frozen=True)
class RemoteFile:
    name: str  # to save it under, with the ending that names its format
    url: str
    sha256: str = ""
    sha1_list: str = ""  # for a file that changes: the address of its publisher's list of checksums


@dataclass(frozen=True)
class OpenCorpus:
    name: str
    description: str
    labels: str
    licence: str
    credit: str
    origin: str
    path_in_origin: str = ""
    files: tuple[RemoteFile, ...] = ()  # none, unless it can be downloaded and verified


@cache
def catalog() -> Mapping[str, OpenCorpus]:
    entries = tomllib.loads(files("hiragana_ma.corpus").joinpath("catalog.toml").read_text("utf-8"))
    return {
        name: OpenCorpus(
            name, **entry | {"files": tuple(RemoteFile(**file) for file in entry.get("files", ()))}
        )
        for name, entry in entries.items()
    }


def find_corpus(name: str) -> OpenCorpus:
    if name not in catalog():
        raise InputError(f"no corpus is called {name!r}; `hiragana-ma corpus list` shows their names")
    return catalog()[name]
