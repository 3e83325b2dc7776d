"""What reports and the page say, in each language."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files

from hiragana_ma.errors import InputError

LANGUAGES = ("en", "ja")


@cache
def messages(language: str) -> dict[str, str]:
    if language not in LANGUAGES:
        raise InputError(f"language must be {' or '.join(LANGUAGES)}, not {language!r}")
    table = tomllib.loads(files(__package__).joinpath("messages.toml").read_text("utf-8"))
    return {key: versions[LANGUAGES.index(language)] for key, versions in table.items()}
