"""The page's routes. They only call the library."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.middleware.trustedhost import TrustedHostMiddleware

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.errors import HiraganaMaError
from hiragana_ma.files import decode_lines
from hiragana_ma.formats.jsonl import jsonl
from hiragana_ma.learner.kanji import write_kanji
from hiragana_ma.learner.lines import default_analyzer
from hiragana_ma.learner.messages import LANGUAGES, messages
from hiragana_ma.learner.outputs import OUTPUTS
from hiragana_ma.learner.page import render
from hiragana_ma.learner.report import Report, read
from hiragana_ma.learner.spacing import add_spaces
from hiragana_ma.learner.web.guards import Guard, refusal
from hiragana_ma.learner.web.requests import KanjiRequest, ReadRequest, SpaceRequest, TextRequest

LOCAL_NAMES = ("localhost", "127.0.0.1", "[::1]")


def create_app(analyzer: Analyzer | None = None, hosts: Sequence[str] = LOCAL_NAMES) -> FastAPI:
    """`hosts` are the names that it answers to, so that no other site's page can pass for it."""
    routes = _Routes(analyzer or default_analyzer())
    # FastAPI's own pages of documentation would load scripts from elsewhere.
    app = FastAPI(title="hiragana-ma", docs_url=None, redoc_url=None)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=list(hosts))
    app.add_middleware(Guard)
    app.add_exception_handler(HiraganaMaError, refusal)
    app.add_exception_handler(RequestValidationError, refusal)
    app.mount("/static", StaticFiles(packages=[("hiragana_ma.learner", "pages/static")]))
    app.get("/", include_in_schema=False)(_page)
    app.post("/parts/file", include_in_schema=False)(_file)
    app.post("/parts/report", include_in_schema=False)(routes.report)
    for endpoint in (routes.analyze, routes.read, routes.space, routes.kanji):
        app.post(f"/api/{endpoint.__name__}")(endpoint)
    return app


def _page(request: Request, language: Literal["en", "ja"] | None = None) -> Response:
    preferred = "ja" if request.headers.get("accept-language", "").startswith("ja") else "en"
    all_messages = {it: messages(it) for it in LANGUAGES}
    return HTMLResponse(render("app.html", language or preferred, all_messages=all_messages))


async def _file(request: Request, name: str) -> Response:
    """A dropped file's text, decoded as the commands decode it."""
    lines = decode_lines(io.BytesIO(await request.body()), name)
    return JSONResponse({"text": await run_in_threadpool("\n".join, lines)})


@dataclass(frozen=True)
class _Routes:
    analyzer: Analyzer

    def analyze(self, request: TextRequest) -> Response:
        """The text's tokens, as `hiragana-ma analyze --format jsonl` gives them."""
        answer = "".join(jsonl(1, request.text, self.analyzer(request.text)))
        return Response(answer, media_type="application/json")

    def read(self, request: ReadRequest) -> Response:
        """The reading report, as `hiragana-ma read` gives it."""
        output = OUTPUTS[request.format]
        return Response(output.encode(self._read(request), request.language), media_type=output.media_type)

    def space(self, request: SpaceRequest) -> dict[str, str]:
        """The text with spaces between its phrases."""
        return {"text": add_spaces(request.text, request.style, analyzer=self.analyzer)}

    def kanji(self, request: KanjiRequest) -> dict[str, str]:
        """The text in kanji. With `ruby` it is HTML."""
        return {"text": write_kanji(request.text, request.grade, ruby=request.ruby, analyzer=self.analyzer)}

    def report(self, request: ReadRequest) -> Response:
        page = render("result.html", request.language, report=self._read(request), analyzer=self.analyzer)
        return HTMLResponse(page)

    def _read(self, request: ReadRequest) -> Report:
        return read(request.named_texts(), request.known_words(), analyzer=self.analyzer)
