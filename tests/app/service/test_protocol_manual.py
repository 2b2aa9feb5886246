"""docs/protocol.md is true."""

import doctest
import json
import re

import pytest
from paths import DOCS, ROOT
from protocol_tables import number
from service_clients import Engine

from calcula.service import hosting
from calcula.service import server as application

TEXT = (DOCS / "protocol.md").read_text(encoding="utf-8")


def test_the_conversations_are_real():
    lines = re.findall(r"^([<>]) (\{.*)", TEXT, re.MULTILINE)
    assert lines
    with Engine() as engine:
        game = None
        for arrow, line in lines:
            if arrow == ">":
                engine.send(line.replace("GAME", json.dumps(game)).encode())
                continue
            reply = engine.read()
            game = reply.get("game", game)
            assert doctest.OutputChecker().check_output(line, json.dumps(reply), doctest.ELLIPSIS), reply


def test_the_curl_example_is_real(server):
    [(op, body, shown)] = re.findall(r"^curl \S+/v1/(\w+) -d '(.*)'\n# (.*)", TEXT, re.MULTILINE)
    assert server.post(op, body.encode()) == (200, json.loads(shown))


def test_every_error_code_is_explained():
    paths = [
        *ROOT.glob("board/**/*.py"),
        *set(ROOT.glob("solver/**/*.py")) - set(ROOT.glob("solver/arena/*")),
    ]
    paths += [*ROOT.glob("app/operations/*.py"), *ROOT.glob("app/service/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    codes = set(re.findall(r'(?:\bcode ?= ?|\.error\(\s*)"([a-z-]+)"', source))
    # No query meets these: they concern files, arenas, Python calls and the command line.
    elsewhere = {
        "error",
        "bad-file",
        "file-in-use",
        "bad-bot",
        "bad-cluster",
        "bad-results",
        "other-settings",
        "incomplete",
        "missing-extra",
        "no-endgame",
        "bad-usage",
    }
    table = TEXT.partition("| code | cause |")[2].partition("\n\n")[0]
    listed = {code for row in table.splitlines()[2:] for code in re.findall("`(.*?)`", row.split("|")[1])}
    assert listed == codes - elsewhere


@pytest.mark.parametrize("way", ["engine", "server"])
def test_the_limits_are_those_in_force(server, way):
    with Engine() as engine:
        limits = (engine.ask({"op": "info"}) if way == "engine" else server.post("info")[1])["limits"]
    rows = [
        row.split("|")[1:4]
        for row in TEXT.partition("| limit | engine | server |")[2].partition("\n\n")[0].splitlines()[2:]
    ]
    stated = {name.strip(" `"): cells[way == "server"].strip() for name, *cells in rows}
    del limits["options"]
    assert stated == {name: "none" if most is None else number(most) for name, most in limits.items()}
    assert f"{application.UPLOAD_SECONDS} s to arrive" in TEXT and f"{application.MAX_UPLOADS} bodies" in TEXT
    assert f"headers within {hosting.HEADERS_SECONDS} s" in TEXT
