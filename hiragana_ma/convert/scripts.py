"""Writing labelled words out again in kana, or as schoolchildren and transcribers write."""

from __future__ import annotations

import re
import zlib
from dataclasses import replace
from functools import lru_cache

from hiragana_ma.convert.phrases import starts_phrase
from hiragana_ma.convert.sounds import spelling_by_ear
from hiragana_ma.corpus.sentence import Sentence, Word
from hiragana_ma.errors import HiraganaMaError, InputError
from hiragana_ma.text.characters import EARLY_KANJI, has_kanji, is_kana, kanji_in, to_hiragana, to_katakana
from hiragana_ma.text.normalize import normalize

SCRIPTS = ("kana", "spaced", "school", "sound", "slips", "katakana", "original", "unspaced")

_PHRASE_SPACE = "\u3000"
_WORDS_PER_SLIP = 3
_SCHOOL_KANJI = EARLY_KANJI | set("々〆〇")
_STANDS_FOR_OTHER_KANA = re.compile("[ヵヶゝゞヽヾ]")
_KANA_RUN = re.compile("[ぁ-ヿｦ-ﾟ]+")


class UnreadableError(HiraganaMaError):
    """A word has kanji and no reading, so it can't be written in kana."""

    def __init__(self, surface: str) -> None:
        super().__init__(surface)
        self.surface = surface

    def __str__(self) -> str:
        return f"no reading for {self.surface}"


def rewrite(sentence: Sentence, script: str) -> Sentence:
    """The same words with the same labels, their surfaces and spaces in another script.

    Raises `UnreadableError` for the first word that the script can't write.
    """
    check_script(script)
    if not sentence.words and sentence.text.strip():
        raise InputError("a sentence needs words before it is rewritten: pass it to Teacher.annotate")
    if script == "original":
        return sentence
    text_hash = zlib.crc32(sentence.text.encode(errors="replace"))
    words: list[Word] = []
    previous = None
    for index, word in enumerate(sentence.words):
        spelled_right = script == "slips" and zlib.crc32(b"%d" % index, text_hash) % _WORDS_PER_SLIP
        space = _space_before(previous, word, script)
        words.append(_respelled(word, "kana" if spelled_right else script, space))
        previous = word
    text = "".join([word.space_before + word.surface for word in words])
    if script != "unspaced":
        text += sentence.text[len(sentence.text.rstrip()) :]
    return replace(sentence, text=text, words=tuple(words), ruby=())


def spell(word: Word, script: str) -> str:
    """One word in a script. For "slips" this is always the slip, which `rewrite` gives one word in three.

    Raises `UnreadableError` if the script needs a reading that the word lacks.
    """
    match script:
        case "kana" | "spaced":
            return _in_hiragana(word)
        case "katakana":
            return to_katakana(_in_hiragana(word))
        case "school":
            known = _SCHOOL_KANJI.issuperset(kanji_in(normalize(word.surface).text))
            return word.surface if known else _in_hiragana(word)
        case "sound":
            return _by_ear(word)
        case "slips":
            # Whoever writes げーむ knows the long vowel mark, and doesn't spell the vowel out.
            if "ー" in _in_hiragana(word):
                return _by_ear(word)
            return to_hiragana(spelling_by_ear(to_katakana(_by_ear(word))))
    check_script(script)
    return word.surface


@lru_cache(2**16)
def _respelled(word: Word, script: str, space_before: str) -> Word:
    return word._replace(surface=spell(word, script), space_before=space_before)


def check_script(script: str) -> None:
    if script not in SCRIPTS:
        raise InputError(f"unknown script {script!r}: choose from {', '.join(SCRIPTS)}")


def _space_before(previous: Word | None, word: Word, script: str) -> str:
    if script == "unspaced":
        return ""
    if script != "spaced" or word.space_before or previous is None:
        return word.space_before
    begins = starts_phrase(previous, word) if word.starts_phrase is None else word.starts_phrase
    return _PHRASE_SPACE if begins else ""


def _in_hiragana(word: Word) -> str:
    normalized = normalize(word.surface).text
    if has_kanji(normalized) or _STANDS_FOR_OTHER_KANA.search(normalized):
        if word.reading and not has_kanji(word.reading):
            return to_hiragana(word.reading)
        # Without a reading, 〇 is a circle and not a zero.
        if has_kanji(normalized.replace("〇", "")):
            raise UnreadableError(word.surface)
    return _KANA_RUN.sub(lambda run: to_hiragana(normalize(run[0]).text), word.surface)


def _by_ear(word: Word) -> str:
    written = _in_hiragana(word)
    return to_hiragana(word.pronunciation) if is_kana(written) and is_kana(word.pronunciation) else written
