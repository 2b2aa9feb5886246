"""The HTTP application: the operations under /v1/, their OpenAPI document, and the web page."""

from __future__ import annotations

import asyncio
import mimetypes
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from calcula.board import checks
from calcula.board.errors import CalculaError, QueryError
from calcula.board.messages import Message, quote
from calcula.operations import OPERATIONS, Reply, failure
from calcula.service import host_names, schema, wire
from calcula.service.dispatcher import Dispatcher, busy

PAGE = Path(__file__).parent / "web"
UPLOAD_SECONDS = 10
MAX_UPLOADS = 256

_STATUSES = {"bad-json": 400, "bad-origin": 403, "slow-body": 408, "busy": 429, "internal": 500}
_CLIENT_GONE = 499  # Only ever seen in a log.
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # Modules of two releases must not meet.
}


def create_app(
    dispatcher: Dispatcher, origins: Sequence[str] = (), names: Sequence[str] = (host_names.ANY,)
) -> FastAPI:
    """`origins` may call the server, and browsers may call it by `names` besides those that are safe."""
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(docs_url=None, redoc_url=None, exception_handlers={HTTPException: _no_such_route})
    app.openapi_schema = schema.openapi(dispatcher.limits)
    app.openapi = lambda: app.openapi_schema  # type: ignore[method-assign, assignment, return-value]
    endpoints = _Endpoints(dispatcher, origins)
    for op in OPERATIONS:
        methods = ["GET", "POST"] if op == "info" else ["POST"]
        app.add_route(f"/v1/{op}", partial(endpoints.operation, op), methods=methods)
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may say text/plain.
    files = _Page(directory=PAGE)
    app.add_route("/", files.index)
    app.mount("/web", files)
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
    app.add_middleware(_HostCheck, names=names, origins=origins)
    return app


class _HostCheck:
    def __init__(self, app: ASGIApp, names: Sequence[str], origins: Sequence[str]) -> None:
        self._app, self._names, self._origins = app, names, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            if not host_names.is_admitted(headers, self._names, self._origins):
                serve = _refuse_host(headers)
        await serve(scope, receive, send)


def _refuse_host(headers: Headers) -> Response:
    host = headers.get("host", "")
    name = quote(host_names.host_name(host) or host)
    message = Message("opening this server as {name} in a browser needs --allow-host", name=name)
    # Someone who opens the page reads this in its place.
    lang = "fr" if headers.get("accept-language", "").startswith("fr") else "en"
    return _respond(failure({}, QueryError(message, code="bad-host"), lang), 403)


class _Endpoints:
    def __init__(self, dispatcher: Dispatcher, origins: Sequence[str]) -> None:
        self._dispatcher, self._origins = dispatcher, origins
        self._uploads = 0

    async def operation(self, op: str, request: Request) -> Response:
        query: dict[str, Any] = {}
        try:
            self._check_origin(request)
            body = await self._body(request)
            if body is None:
                return _respond(failure(query, wire.oversize()), 413)
            query, error = wire.decode(body or b"{}")
            if error is not None:
                status = 413 if len(body) > wire.MAX_BYTES else 400
                return _respond(failure(query, error), status)
            if query.get("op") is not None:
                checks.choice(query["op"], "op", (op,))
            return _respond(await self._answer(request, query | {"op": op}))
        except CalculaError as refusal:
            return _respond(failure(query, refusal))
        except ClientDisconnect:
            return Response(status_code=_CLIENT_GONE)

    def _check_origin(self, request: Request) -> None:
        """CORS alone hides the reply from another site's page, but lets that page start a search."""
        origin = request.headers.get("origin")
        if origin is None or origin in self._origins or "*" in self._origins:
            return
        # Behind a proxy the host differs, but the browser still knows that the page is ours.
        same = request.headers.get("sec-fetch-site") == "same-origin"
        if not same and origin.partition("://")[2] != request.headers.get("host"):
            message = Message("pages from {origin} need --allow-origin", origin=quote(origin))
            raise QueryError(message, code="bad-origin")

    async def _body(self, request: Request) -> bytes | None:
        """The body, or enough of it to show that it is too long; None if its header already shows that."""
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > wire.MAX_BYTES:
            return None
        if self._uploads >= MAX_UPLOADS:
            raise busy()
        body = bytearray()
        self._uploads += 1
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > wire.MAX_BYTES:
                        break
        except TimeoutError:
            message = Message("the query took over {seconds} seconds to arrive", seconds=UPLOAD_SECONDS)
            raise QueryError(message, code="slow-body") from None
        finally:
            self._uploads -= 1
        return bytes(body)

    async def _answer(self, request: Request, query: dict[str, Any]) -> Reply:
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Reply] = loop.create_future()

        def deliver(found: Reply) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(reply.set_result, found)

        task = self._dispatcher.task(query, deliver)
        self._dispatcher.scheduler.submit(task)
        gone = asyncio.ensure_future(request.receive())  # After the body, only a disconnection can come.
        try:
            await asyncio.wait((reply, gone), return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            if not reply.done():
                self._dispatcher.scheduler.stop(task)
        if not reply.done():
            raise ClientDisconnect
        return reply.result()


def _respond(reply: Reply, status: int | None = None, headers: dict[str, str] | None = None) -> Response:
    if status is None:
        status = _STATUSES.get(reply["error"]["code"], 422) if "error" in reply else 200
    if status == 429:
        headers = {"Retry-After": "1"}
    return Response(wire.encode(reply), status, headers, "application/json")


async def _no_such_route(request: Request, error: Any) -> Response:
    if error.status_code == 405:
        message = Message(
            "{path} does not take {method}", path=quote(request.scope["path"]), method=request.method
        )
    else:
        message = Message(
            "there is nothing at {path}: POST /v1/info lists the operations",
            path=quote(request.scope["path"]),
        )
    return _respond(failure({}, QueryError(message, code="bad-route")), error.status_code, error.headers)


class _Page(StaticFiles):
    async def index(self, request: Request) -> Response:
        return await self.get_response("index.html", request.scope)

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        try:
            return super().lookup_path(path)
        except (OSError, ValueError):  # No file can have this name: it is too long, or holds a null.
            return "", None

    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        response = super().file_response(*arguments, **keywords)
        response.headers.update(_PAGE_HEADERS)
        return response
