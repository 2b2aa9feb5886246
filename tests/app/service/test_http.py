"""`calcula serve`, as a process on the loopback."""

import asyncio
import json
import signal
import subprocess
import tomllib
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from exchanges import EXAMPLES
from paths import ROOT
from service_clients import CALCULA, ENDLESS, ENGLISH, POSITION, fetch, finish, serving
from starlette.datastructures import URL
from starlette.requests import Request

from calcula import cli
from calcula.operations import OPERATIONS, answer
from calcula.service import server as application
from calcula.service.dispatcher import Dispatcher
from calcula.service.limits import SERVER
from calcula.service.wire import MAX_BYTES


@pytest.mark.parametrize("op", [op for op in OPERATIONS if op != "info"])
def test_a_reply_is_that_of_the_table(server, op):
    query = EXAMPLES[op] | {"id": 4, "lang": "fr"}
    assert server.post(op, query) == (200, json.loads(json.dumps(answer(query | {"op": op}))))


def test_it_listens_on_the_loopback_and_states_its_limits(server):
    status, _, body = fetch(server, "GET", "/v1/info")
    limits = json.loads(body)["limits"]
    assert (urlsplit(server.url).hostname, status) == ("127.0.0.1", 200)
    assert (limits["seconds"], limits["moves"], limits["queue"]) == (
        SERVER.seconds,
        SERVER.moves,
        SERVER.queue,
    )


@pytest.mark.parametrize(
    ("op", "query", "status", "code", "field"),
    [
        ("best", b'{"position": ', 400, "bad-json", "position"),
        ("best", b"[]", 400, "bad-query", "query"),
        ("best", b"[" * 100_000, 400, "too-large", "query"),
        ("best", b"", 422, "bad-query", "position"),
        ("best", {"op": "count", "position": POSITION}, 422, "bad-query", "op"),
        ("best", {"position": {"rack": "123456"}}, 422, "bad-rack", "position.rack"),
        ("best", {"position": ENDLESS, "seconds": SERVER.seconds + 0.5}, 422, "too-large", "seconds"),
        ("best", {"position": ENDLESS, "n": SERVER.moves + 1}, 422, "too-large", "n"),
        ("moves", {"position": ENDLESS, "limit": SERVER.moves + 1}, 422, "too-large", "limit"),
        ("count", {"position": ENDLESS, "threads": SERVER.threads + 1}, 422, "too-large", "threads"),
        ("bot", {"position": ENDLESS, "seconds": 1000}, 422, "too-large", "seconds"),
        ("play", {"position": POSITION, "move": "A9 down 1+1=2"}, 422, "illegal-move", "move"),
        ("stop", {"target": 1}, 404, "bad-route", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_has_its_status(server, op, query, status, code, field):
    got, reply = server.post(op, query)
    assert (got, reply["error"]["code"], reply["error"]["field"]) == (status, code, field)


def test_the_time_that_a_turn_took_is_no_search_time(server):
    assert server.post("act", EXAMPLES["act"] | {"seconds": 10 * SERVER.seconds})[0] == 200


def test_a_large_body_is_refused_before_it_has_all_come(server):
    announced = server.connect()
    announced.request("POST", "/v1/parse", headers={"Content-Length": str(100 * MAX_BYTES)})
    chunked = server.connect()
    chunked.putrequest("POST", "/v1/parse")
    chunked.putheader("Transfer-Encoding", "chunked")
    chunked.endheaders(b"%x\r\n" % (100 * MAX_BYTES) + b" " * (MAX_BYTES + 1))
    for connection in (announced, chunked):
        status, reply = finish(connection)
        assert (status, reply["error"]["code"]) == (413, "too-large")
    assert server.post("info", b"{}".ljust(MAX_BYTES))[0] == 200


def test_bodies_that_never_come_are_limited_in_time_and_number(monkeypatch):
    monkeypatch.setattr(application, "UPLOAD_SECONDS", 0.2)
    monkeypatch.setattr(application, "MAX_UPLOADS", 2)
    scope = {"type": "http", "method": "POST", "path": "/v1/info", "headers": [], "query_string": b""}
    statuses = []

    async def send(message):
        statuses.extend([message["status"]] if "status" in message else [])

    async def stall(app):
        await asyncio.gather(*[app(dict(scope), asyncio.Event().wait, send) for _ in range(3)])

    with closing(Dispatcher(SERVER)) as dispatcher:
        asyncio.run(stall(application.create_app(dispatcher)))
    assert statuses == [429, 408, 408]


def test_a_full_queue_refuses_searches_and_clients_that_leave_free_their_places():
    with serving("--searches", "1", "--queue", "2", "--max-seconds", "600") as server:
        clients = []
        for queued in range(3):
            clients.append(server.start("count", {"position": ENDLESS}))
            server.await_load(searching=1, queued=queued)
        with closing(server.start("count", {"id": 9, "position": ENDLESS})) as connection:
            response = connection.getresponse()
            reply = json.loads(response.read())
        assert (response.status, response.headers["Retry-After"]) == (429, "1")
        assert (reply["id"], reply["error"]["code"]) == (9, "busy")
        assert server.post("best", {"position": POSITION})[1]["complete"]

        clients.pop().close()
        server.await_load(searching=1, queued=1)
        clients.pop(0).close()
        server.await_load(searching=1, queued=0)
        server.process.send_signal(signal.SIGINT)
        assert finish(clients.pop())[1]["complete"] is False
        assert server.process.wait(30) == 0


def test_no_search_outlasts_the_time_limit():
    queries = {
        "count": {},
        "best": {"max_score": 0, "min_digits": 9},
        "moves": {"distinct": "score"},
        "bot": {"bot": "sim", "nodes": 10**12},
        "advise": {"nodes": 10**12},
    }
    with serving("--max-seconds", "0.2") as server:
        clients = [server.start(op, {"position": ENDLESS, **query}) for op, query in queries.items()]
        assert [finish(client)[1]["complete"] for client in clients] == [False] * len(queries)


def test_only_allowed_origins_are_served(server):
    allowed, other = {"Origin": "http://localhost:5173"}, {"Origin": "http://localhost:5174"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    for method, extra in (("OPTIONS", asking), ("POST", {})):
        status, headers, _ = fetch(server, method, "/v1/info", allowed | extra)
        assert (status, headers["Access-Control-Allow-Origin"]) == (200, allowed["Origin"])
        assert "Access-Control-Allow-Origin" not in fetch(server, method, "/v1/info", other | extra)[1]
    status, reply = server.post("info", headers=other)
    assert (status, reply["error"]["code"]) == (403, "bad-origin")
    assert server.post("info", headers={"Origin": server.url.rstrip("/")})[0] == 200
    assert server.post("info", headers=other | {"Sec-Fetch-Site": "same-origin"})[0] == 200


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/docs", 404),
        ("GET", "/redoc", 404),
        ("GET", "/v1/best", 405),
        ("POST", "/", 405),
        ("GET", "/web/../server.py", 404),
        ("GET", "/web/%00", 404),
        pytest.param("GET", "/web/" + "a" * 300, 404, id="long name"),
    ],
)
def test_other_routes_get_an_error_in_json(server, method, path, status):
    got, _, body = fetch(server, method, path)
    assert (got, json.loads(body)["error"]["code"]) == (status, "bad-route")


@pytest.mark.parametrize("name", ["\0", "a" * 300], ids=["null", "long"])
def test_an_impossible_file_name_is_not_left_for_starlette_to_handle(name):
    assert application._Page(directory=application.PAGE).lookup_path(name) == ("", None)


def test_the_operation_is_that_of_the_route(monkeypatch):
    # Older Starlettes build this from the Host header.
    monkeypatch.setattr(Request, "url", URL("http://localhost/v1/count?/v1/info"))
    scope = {"type": "http", "method": "POST", "path": "/v1/info", "headers": [], "query_string": b""}
    incoming, sent = asyncio.Queue(), asyncio.Queue()
    incoming.put_nowait({"type": "http.request"})
    with closing(Dispatcher(SERVER)) as dispatcher:
        asyncio.run(application.create_app(dispatcher)(scope, incoming.get, sent.put))
    assert sent.get_nowait()["status"] == 200 and "versions" in json.loads(sent.get_nowait()["body"])


def test_the_page_may_load_nothing_from_elsewhere(server):
    status, headers, _ = fetch(server, "GET", "/")
    assert status == 200 and headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_every_file_of_the_page_is_packaged():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    patterns = project["tool"]["setuptools"]["package-data"]["calcula.service"]
    packaged = {path for pattern in patterns for path in application.PAGE.parent.glob(pattern)}
    assert {application.PAGE / "index.html", *application.PAGE.rglob("*")} <= packaged


def test_a_port_in_use_is_named(server):
    command = [*CALCULA, "serve", "--port", str(urlsplit(server.url).port)]
    done = subprocess.run(command, capture_output=True, text=True, env=ENGLISH, timeout=60)
    assert done.returncode == 2 and done.stderr.endswith("the port is in use; choose another with --port\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--allow-origin localhost:5173", "is not an origin"),
        ("--allow-origin http://localhost/app", "is not an origin"),
        ("--allow-host *.example", "is not a host name"),
        ("--allow-host calcula.example/page", "is not a host name"),
        ("--allow-host calcula..example", "is not a host name"),
        ("--port 70000", "--port must be"),
        ("--max-seconds -1", "--max-seconds must be"),
        ("--max-seconds nan", "must be a number"),
        ("--queue 0", "--queue must be"),
        ("", "pip install '.[serve]'"),
    ],
)
def test_wrong_usage_and_a_missing_extra_are_explained(arguments, cause, capsys, monkeypatch):
    monkeypatch.setattr("calcula.cli.service.find_spec", lambda name: None)
    assert cli.run(["serve", "--lang", "en", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
