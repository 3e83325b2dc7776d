"""Running the page on a port."""

from __future__ import annotations

import ipaddress
import logging
import socket

import uvicorn

from hiragana_ma.analyzer import Analyzer
from hiragana_ma.errors import InputError
from hiragana_ma.learner.web.app import LOCAL_NAMES, create_app

log = logging.getLogger(__name__)


def serve(analyzer: Analyzer, host: str, port: int) -> None:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(f"can't listen on {host}, port {port}: {error.strerror}") from error
    with listener:
        address, port = listener.getsockname()[:2]
        name = f"[{host}]" if ":" in host else host
        is_local = ipaddress.ip_address(address).is_loopback
        app = create_app(analyzer, hosts=[*LOCAL_NAMES, name] if is_local else ["*"])
        if not is_local:
            log.warning("anyone who can reach this computer can use the page, which has no password")
        log.info("serving http://%s:%d/ (Ctrl-C stops it)", name, port)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
