"""The HTTP door: the API under /api, and the page."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from dabhand import bundled
from dabhand.accounts.guard import Guard
from dabhand.app import App
from dabhand.errors import UNEXPECTED, DabhandError, NeedsOperator, explain
from dabhand.text import well_formed

_MOST_JSON_BYTES = 8_000_000
_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'; base-uri 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-cache"),
]


def create_api(app: App) -> FastAPI:
    api = FastAPI(
        title="Dabhand",
        version=version("dabhand"),
        openapi_url="/api/openapi.json",
        max_body_size=_MOST_JSON_BYTES,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lambda _: app.running(),
    )
    api.add_middleware(Guard, accounts=app.accounts)
    for kind in (DabhandError, RequestValidationError, HTTPException, Exception):
        api.add_exception_handler(kind, _as_json)
    for router in app.routers:
        api.include_router(router, prefix="/api")
    if bundled.PAGE.is_dir():
        api.mount("/", StaticFiles(directory=bundled.PAGE, html=True))
    return api


def _as_json(_: Request, error: Exception) -> JSONResponse:
    match error:
        case DabhandError():
            status, message = error.http_status, str(error)
        case RequestValidationError():
            status, message = 422, f"{explain(error.errors())}."
        case HTTPException():
            status, message = error.status_code, f"{error.detail}."
        case _:
            status, message = 500, UNEXPECTED
    return JSONResponse({"error": well_formed(message)}, status)


@contextmanager
def serving(app: App, listener: socket.socket) -> Iterator[Callable[[], bool]]:
    """Serve from a thread. What is yielded says whether it is still serving."""
    server = uvicorn.Server(
        uvicorn.Config(
            create_api(app),
            headers=_HEADERS,
            loop="asyncio",
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=1,
        )
    )
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        while not server.started:
            thread.join(0.01)
            if not thread.is_alive():
                raise NeedsOperator("The server could not start. The lines above say why.")
        yield thread.is_alive
    finally:
        server.should_exit = True
        thread.join()
