"""What the endpoints take."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict

from hiragana_ma.errors import InputError
from hiragana_ma.learner.known import listed_words
from hiragana_ma.learner.web.guards import check_size

# JSON can hold half of an emoji, which no answer in UTF-8 could.
Text = Annotated[str, AfterValidator(lambda it: it.encode(errors="replace").decode())]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TextRequest(_Request):
    text: Text

    def model_post_init(self, _: object) -> None:
        check_size(len(self.text))


class SpaceRequest(TextRequest):
    style: Literal["school", "bunsetsu"] = "school"


class KanjiRequest(TextRequest):
    grade: int | None = None
    ruby: bool = False


class ReadRequest(_Request):
    text: Text | None = None
    texts: dict[Text, Text] = {}
    known: list[Text] = []
    format: Literal["json", "csv", "anki", "html", "text"] = "json"
    language: Literal["en", "ja"] = "en"

    def named_texts(self) -> dict[str, str]:
        if (self.text is None) == (not self.texts):
            raise InputError("give either text, or texts by their names")
        named = self.texts if self.text is None else {"text": self.text}
        check_size(sum(map(len, named.values())))
        return named

    def known_words(self) -> list[str] | None:
        check_size(sum(map(len, self.known)))
        return listed_words(self.known) if "".join(self.known).strip() else None
