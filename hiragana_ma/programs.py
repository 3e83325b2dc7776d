"""Running other people's analyzers, which read a sentence a line."""

from __future__ import annotations

import re
import shutil
import subprocess
from collections.abc import Sequence

from hiragana_ma.errors import HiraganaMaError, MissingProgramError

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_BLANK = re.compile(r"[\s\0]")
_UNENCODABLE = re.compile("[\ud800-\udfff]")


def in_full_width(text: str) -> str:
    """A text of the same length as the older analyzers want it. To them # begins a comment."""
    return _UNENCODABLE.sub("\ufffd", _BLANK.sub("\u3000", text.translate(_FULL_WIDTH)))


def answers(command: Sequence[str], lines: Sequence[str], end: str | None = "EOS") -> list[list[str]]:
    """The program's lines for each of the given ones, up to `end`, or one each if that is None."""
    if not shutil.which(command[0]):
        raise MissingProgramError(f"there is no {command[0]} on the PATH")
    done = subprocess.run(command, input="".join(f"{it}\n" for it in lines).encode(), capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise HiraganaMaError(f"{command[0]} failed with status {done.returncode}: {reason}")
    found: list[list[str]] = [[]]
    for line in done.stdout.decode(errors="replace").split("\n")[:-1]:
        if line != end:
            found[-1].append(line)
        if end in (None, line):
            found.append([])
    if len(found) - 1 != len(lines):
        raise HiraganaMaError(f"{command[0]} gave {len(found) - 1} answers for {len(lines)} sentences")
    return found[:-1]
