"""Who may reach `calcula serve` and by what name, the addresses it prints, and idle connections."""

import json
import socket
import subprocess
import sys
from contextlib import closing
from unittest.mock import MagicMock
from urllib.parse import urlsplit

import ifaddr
import pytest
from service_clients import ENDLESS, ENGLISH, TIMEOUT, Server, fetch, finish

from calcula.cli import service
from calcula.service import hosting
from calcula.service.host_names import is_admitted
from calcula.service.limits import SERVER


def from_page(host):
    """What a browser sends with a POST from a page that the server gave it under this name."""
    return {"Host": host, "Origin": f"http://{host}"}


@pytest.mark.parametrize(
    "host",
    ["localhost", "LOCALHOST.:80", "game.localhost:8000", "127.0.0.1:8000", "[::1]:8000", "192.0.2.7"],
)
def test_a_browser_may_use_a_name_that_cannot_be_rebound(server, host):
    assert server.post("info", headers=from_page(host))[0] == 200


def test_a_browser_may_use_an_allowed_name(server):
    assert server.post("info", headers=from_page("xn--socit-esab.test:443"))[0] == 200


@pytest.mark.parametrize(
    "host",
    ["other.test:8000", "localhost.other.test", "127.0.0.1.other.test", "notlocalhost", "a@localhost", ""],
)
def test_a_browser_may_use_no_other_name(server, host):
    status, reply = server.post("info", headers=from_page(host))
    assert (status, reply["error"]["code"]) == (403, "bad-host")


@pytest.mark.parametrize("path", ["/", "/web/js/main.js", "/openapi.json", "/v1/info"])
@pytest.mark.parametrize(
    "sign", [{"Origin": "null"}, {"Sec-Fetch-Site": "same-origin"}, {"Upgrade-Insecure-Requests": "1"}]
)
def test_every_route_tells_a_browser_which_option_it_needs(server, path, sign):
    status, _, body = fetch(server, "GET", path, {"Host": "other.test:8000"} | sign)
    message = json.loads(body)["error"]["message"]
    assert status == 403 and "other.test" in message and message.endswith("needs --allow-host")


def test_the_refusal_is_in_the_browsers_language(server):
    headers = from_page("other.test") | {"Accept-Language": "fr-FR,fr;q=0.9"}
    assert "navigateur" in server.post("info", headers=headers)[1]["error"]["message"]


@pytest.mark.parametrize("headers", [{}, {"Sec-Fetch-Mode": "cors"}], ids=["Python", "Node.js"])
def test_a_program_may_use_any_name(server, headers):
    assert server.post("info", headers={"Host": "other.test:8000"} | headers)[0] == 200


@pytest.mark.parametrize(
    ("names", "origins", "admitted"),
    [
        ([], [], False),
        (["other.test"], ["http://other.test"], False),
        (["game.test"], [], True),
        (["*"], [], True),
        ([], ["*"], True),
        ([], ["https://game.test:5173"], True),
        ([], ["http://page.test"], True),
    ],
)
def test_allowed_origins_allow_names_too(names, origins, admitted):
    assert is_admitted({"host": "game.test:8000", "origin": "http://page.test"}, names, origins) == admitted


@pytest.mark.parametrize(
    ("address", "bound", "names", "admitted"),
    [
        ("127.0.0.1", "127.0.0.1", [], False),
        ("::1", "::1", [], False),
        ("Game.test", "127.0.1.1", [], True),
        ("0.0.0.0", "0.0.0.0", [], True),
        ("0.0.0.0", "0.0.0.0", ["other.test"], False),
    ],
)
def test_names_are_checked_on_the_loopback_or_when_some_are_given(
    monkeypatch, address, bound, names, admitted
):
    listener = MagicMock()
    listener.__enter__.return_value.getsockname.return_value = (bound, 8000)
    create_app = MagicMock()
    monkeypatch.setattr(hosting, "_listen", lambda *where: listener)
    monkeypatch.setattr(hosting, "create_app", create_app)
    monkeypatch.setattr(hosting, "Dispatcher", MagicMock())
    monkeypatch.setattr(hosting, "uvicorn", MagicMock())
    monkeypatch.setattr(hosting, "_Server", MagicMock())
    hosting.host(address, 8000, [], SERVER, lambda *where: None, names)
    _, origins, allowed = create_app.call_args.args
    assert is_admitted({"host": "game.test", "origin": "http://game.test"}, allowed, origins) == admitted


def adapter(name, *addresses):
    ips = [ifaddr.IP((text, 0, 0) if ":" in text else text, 24, name) for text in addresses]
    return ifaddr.Adapter(name, name, ips)


LOOPBACK = adapter("lo", "127.0.0.1", "::1")
NETWORKS = [
    LOOPBACK,
    adapter("wlan0", "192.0.2.7", "fe80::7", "2001:db8::7"),
    adapter("eth0", "198.51.100.7"),
    adapter("eth1", "169.254.0.7"),
]


@pytest.mark.parametrize(
    ("address", "adapters", "here", "elsewhere"),
    [
        (
            "0.0.0.0",
            NETWORKS,
            "127.0.0.1",
            [
                "From another device: http://192.0.2.7:8000/ (wlan0)",
                "From another device: http://198.51.100.7:8000/ (eth0)",
            ],
        ),
        ("::", NETWORKS, "[::1]", ["From another device: http://[2001:db8::7]:8000/ (wlan0)"]),
        ("0.0.0.0", [LOOPBACK], "127.0.0.1", ["This machine has no IPv4 address on a network."]),
        ("192.0.2.7", NETWORKS, "192.0.2.7", []),
        ("127.0.0.1", NETWORKS, "127.0.0.1", []),
    ],
)
def test_the_addresses_printed_can_be_opened(monkeypatch, capsys, address, adapters, here, elsewhere):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    service._announce(address, 8000, "en")
    printed = capsys.readouterr()
    assert printed.out.splitlines() == [f"Calcula is at http://{here}:8000/ (Ctrl-C stops it)", *elsewhere]
    assert ("no password" in printed.err) == (address != "127.0.0.1")


@pytest.fixture(scope="module")
def impatient():
    code = "import calcula.cli as cli, calcula.service.hosting as h; h.HEADERS_SECONDS = 0.5; cli.main()"
    command = [sys.executable, "-c", code, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENGLISH) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


def test_a_connection_whose_headers_never_come_is_closed(impatient):
    url = urlsplit(impatient.url)
    silent, unfinished = (socket.create_connection((url.hostname, url.port), TIMEOUT) for _ in range(2))
    with silent, unfinished, closing(impatient.start("info")) as reused:
        assert "versions" in json.loads(reused.getresponse().read())
        for connection in (unfinished, reused.sock):
            connection.sendall(b"POST /v1/info HTTP/1.1\r\nHost: localhost\r\n")
        assert [connection.recv(1) for connection in (silent, unfinished, reused.sock)] == [b""] * 3


def test_a_connection_that_waits_for_its_reply_stays_open(impatient):
    status, reply = finish(impatient.start("count", {"position": ENDLESS, "seconds": 1}))
    assert (status, reply["complete"]) == (200, False)
