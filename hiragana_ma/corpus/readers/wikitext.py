"""The sentences of running prose in a page of wikitext."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from hiragana_ma.errors import import_extra
from hiragana_ma.text.characters import HIRAGANA
from hiragana_ma.text.sentences import split_sentences

# Stands where markup would have printed words. A sentence with such a hole is not Japanese, and is dropped.
_HOLE = "\ufffc"

# Templates that print one of their arguments, and which one.
_SHOWN_ARGUMENT = {
    "lang": "2",
    "仮リンク": "1",
    "読み仮名": "1",
    "ruby": "1",
    "ルビ": "1",
    "nowrap": "1",
    "en": "1",
}
_SHOWN_ARGUMENT |= {"要出典範囲": "1", "読み仮名 ruby不使用": "1"}
_FOOTNOTE_TEMPLATE = re.compile(r"sfn\w*|efn\w*|refn\w*|rp?|#tag:ref|要出典|要検証|誰2?|いつ|anchors?")
_UNPRINTED_TAGS = {"ref", "references", "table", "gallery", "timeline", "imagemap", "rt", "rp"}
_NON_PROSE_TAGS = {"math", "chem", "code", "pre", "source", "syntaxhighlight", "score", "li", "dt", "dd"}
_UNPRINTED_LINK = re.compile(
    r"(file|image|category|ファイル|画像|カテゴリ|[a-z]{2,3}(-[a-z]+)*)\s*:", re.IGNORECASE
)

_QUOTE_MARKUP = re.compile("'{2,}")
_ASIDE_WITH_HOLE = re.compile(f"[（(][^（()）{_HOLE}]*+{_HOLE}[^（()）]*+[）)]")
_LEFTOVER_MARKUP = re.compile(rf"{_HOLE}|\{{\{{|\}}\}}|\[\[|\]\]|\||</?[a-z]+\b")
_SENTENCE_END = re.compile("[。！？][」』）]?$")
_RUNS_ON = re.compile(f"[{HIRAGANA}、。]")


def prose_sentences(wikitext: str) -> Iterator[str]:
    # Unbalanced bold or italic quotes can make the parser give up on the table or reference round them.
    code = import_extra("mwparserfromhell").parse(wikitext, skip_style_tags=True)
    unfinished = False
    for line in _QUOTE_MARKUP.sub("", _printed(code)).split("\n"):
        # Lists, preformatted lines, and the rows of a table that a template opened.
        if line.startswith(("*", "#", ":", ";", " ", "|", "!")) or not line.strip(_HOLE):
            continue
        for sentence in split_sentences(_ASIDE_WITH_HOLE.sub("", line)):
            # A sentence may run on after a list of examples: たとえば ... のように言う。
            is_remainder = unfinished and _RUNS_ON.match(sentence)
            unfinished = not _SENTENCE_END.search(sentence)
            if not (unfinished or is_remainder or _LEFTOVER_MARKUP.search(sentence)):
                yield sentence


def _printed(code: Any) -> str:
    return "".join([_printed_node(node) for node in code.nodes])


def _printed_node(node: Any) -> str:
    match type(node).__name__:
        case "Text":
            return str(node)
        case "HTMLEntity":
            return str(node.normalize())
        case "Wikilink":
            if _UNPRINTED_LINK.match(node.title.strip()):
                return ""
            return _printed(node.text or node.title).removeprefix(":")
        case "ExternalLink":
            return _printed(node.title) if node.title else "" if node.brackets else _HOLE
        case "Template":
            return _printed_template(node)
        case "Tag":
            return _printed_tag(node)
    return ""


def _printed_template(template: Any) -> str:
    name = template.name.strip_code().strip().lower()
    argument = _SHOWN_ARGUMENT.get(name)
    if argument and template.has(argument):
        return _printed(template.get(argument).value)
    if _FOOTNOTE_TEMPLATE.fullmatch(name):
        return ""
    # One that spans lines is a box beside the text, such as an infobox.
    return "" if "\n" in template else _HOLE


def _printed_tag(tag: Any) -> str:
    name = str(tag.tag).lower()
    if name in _UNPRINTED_TAGS:
        return ""
    if tag.wiki_markup:
        return str(tag.wiki_markup)
    if name in _NON_PROSE_TAGS:
        return _HOLE
    return "\n" if name == "br" else _printed(tag.contents)
