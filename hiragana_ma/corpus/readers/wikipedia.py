"""A Wikipedia pages-articles dump. Each article's prose is a document."""

from __future__ import annotations

from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

from hiragana_ma.corpus.readers.wikitext import prose_sentences
from hiragana_ma.corpus.record import Record
from hiragana_ma.corpus.sentence import Sentence
from hiragana_ma.corpus.sources import Source
from hiragana_ma.errors import InputError, import_extra

_ARTICLE_NAMESPACE = 0


def read(source: Source, encoding: str) -> Iterator[Record]:
    """An XML file declares its own encoding, so `encoding` has no effect."""
    for title, wikitext in _articles(source):
        for text in prose_sentences(wikitext):
            yield Record(Sentence(text, document=title), (text,))


def _articles(source: Source) -> Iterator[tuple[str, str]]:
    mwxml = import_extra("mwxml")
    with source.open() as stream:
        try:
            for page in mwxml.Dump.from_file(stream):
                if page.namespace == _ARTICLE_NAMESPACE and not page.redirect:
                    latest = ""
                    for revision in page:
                        latest = revision.text or ""
                    yield page.title, latest
        except ParseError as error:
            raise InputError(f"{source.name}: malformed XML ({error})") from error
        except (mwxml.errors.MalformedXML, AssertionError, ValueError) as error:
            raise InputError(f"{source.name}: not a MediaWiki pages-articles dump") from error
