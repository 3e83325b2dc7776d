"""What the server refuses, and the headers that keep a text from acting as anything else."""

from __future__ import annotations

import json

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint

from hiragana_ma.errors import InputError

LONGEST_TEXT = 500_000
LARGEST_REQUEST = 8_000_000  # bytes

_TOO_LARGE = (
    f"a request may have {LONGEST_TEXT:,} characters of text and {LARGEST_REQUEST:,} bytes: "
    "use the commands for more"
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class TooLargeError(InputError):
    pass


def check_size(characters: int) -> None:
    if characters > LONGEST_TEXT:
        raise TooLargeError(_TOO_LARGE)


class Guard(BaseHTTPMiddleware):
    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        # A request is judged by its stated length, before any of it is read.
        length = request.headers.get("content-length", "")
        if "transfer-encoding" in request.headers:
            response = _error(411, "a request must state its Content-Length")
        elif length.isdecimal() and int(length) > LARGEST_REQUEST:
            response = _error(413, _TOO_LARGE)
        else:
            response = await call_next(request)
        response.headers.update(_HEADERS)
        return response


def refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        problems = (f"{'.'.join(map(str, it['loc']))}: {it['msg']}" for it in error.errors()[:5])
        return _error(422, "; ".join(problems))
    return _error(413 if isinstance(error, TooLargeError) else 422, str(error))


def _error(status: int, detail: str) -> Response:
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")
