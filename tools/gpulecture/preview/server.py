"""Serves the page, its state and the gallery, to this machine alone."""

import mimetypes
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import fontpkg
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gpulecture.preview.state import Board
from gpulecture.preview.view import Focus, Turned
from gpulecture.problems import InputError, Place, Problem

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
_POLL_SECONDS = 25
_FONTS = {"text": "Inter", "mono": "JetBrains Mono"}
# Windows' registry may say otherwise, and a browser then refuses the page's files.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".mp4": "video/mp4",
}
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-cache"),
]


def listen(port: int | None) -> socket.socket:
    """Without a port, the usual one, or else any that is free."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        message = f"Cannot listen on port {port}: {error.strerror}. Choose another, or 0 for any free one."
        raise InputError(Problem(Place("--port"), message)) from None


def _application(board: Board, gallery: Path, turn_to: Callable[[Turned], None]) -> Starlette:
    def state(request: Request) -> Response:
        text = board.read(request.query_params.get("after", ""), _POLL_SECONDS)
        return Response(text, 200 if text else 503, media_type="application/json")

    def view(request: Request) -> Response:
        tab, chapter, beat = (request.query_params.get(name, "") for name in ("tab", "chapter", "beat"))
        if request.method == "DELETE":
            turn_to(Turned(tab, None))
        elif beat.isascii() and beat.isdigit() and len(beat) < 5:
            turn_to(Turned(tab, Focus(chapter, int(beat))))
        else:
            return Response("`beat` must be a count from 0.", 400, media_type="text/plain")
        return Response(status_code=204)

    def font(family: str) -> Callable[[Request], Response]:
        return lambda _: FileResponse(fontpkg.path(family), media_type="font/ttf")

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = [
        Route("/state", state),
        # No other site's page can send these without asking first, and it is never told yes.
        Route("/view", view, methods=["PUT", "DELETE"]),
        *(Route(f"/fonts/{name}", font(family)) for name, family in _FONTS.items()),
        Mount("/gallery", StaticFiles(directory=gallery)),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    # A foreign name that resolves to this machine would make its site the page's origin.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"], www_redirect=False)
    return Starlette(routes=routes, middleware=[hosts])


@contextmanager
def serving(
    listener: socket.socket, board: Board, gallery: Path, turn_to: Callable[[Turned], None]
) -> Iterator[None]:
    config = uvicorn.Config(
        _application(board, gallery, turn_to),
        log_config=None,
        log_level="critical",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        headers=_HEADERS,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        board.close()
        thread.join(3)
