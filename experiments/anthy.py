"""The kana-kanji converter Anthy, through its C library. Debian's package `anthy` has it."""

from __future__ import annotations

import ctypes
import ctypes.util

from hiragana_ma.errors import MissingProgramError

_UTF_8 = 2


class Anthy:
    """Gives the first candidate of each segment. Nothing is committed, so it learns nothing."""

    def __init__(self) -> None:
        name = ctypes.util.find_library("anthy")
        if name is None:
            raise MissingProgramError("this needs Anthy: on Debian, apt install anthy")
        self._library = library = ctypes.CDLL(name)
        library.anthy_init()
        library.anthy_create_context.restype = ctypes.c_void_p
        self._context = ctypes.c_void_p(library.anthy_create_context())
        library.anthy_context_set_encoding(self._context, _UTF_8)

    def __call__(self, kana: str) -> str:
        count, buffer, segments = ctypes.c_int(), ctypes.create_string_buffer(4096), []
        self._library.anthy_set_string(self._context, kana.encode())
        self._library.anthy_get_stat(self._context, ctypes.byref(count))
        for number in range(count.value):
            self._library.anthy_get_segment(self._context, number, 0, buffer, len(buffer))
            segments.append(buffer.value.decode())
        return "".join(segments)
