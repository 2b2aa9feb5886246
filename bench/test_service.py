"""What the engine and the server add to a call, and how they bear a load, on the loopback."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median, quantiles
from time import perf_counter, sleep

import psutil
import pytest
from report import duration
from service_clients import ENDLESS, Engine, finish, serving
from workloads import SPEED_SET, timed

import calcula
from calcula.operations import answer
from calcula.service.limits import SERVER

CLIENTS = 32
QUERIES = 10_000
ROUNDS = 20


def post(connection, op, query):
    connection.request("POST", f"/v1/{op}", json.dumps(query).encode())
    return json.loads(connection.getresponse().read())


def test_the_cost_of_a_query(report):
    def call(position):
        return calcula.best_moves(calcula.Position.from_dict(position))

    with Engine() as engine, serving() as server, closing(server.connect()) as connection:
        ways = {
            "The Python call": call,
            "`calcula engine`": lambda position: engine.ask({"id": 1, "op": "best", "position": position}),
            "`calcula serve`": lambda position: post(connection, "best", {"position": position}),
        }
        # The ways take turns, so that a slow spell of the machine falls on all alike.
        rounds = [
            {name: [timed(way, position) for position in SPEED_SET] for name, way in ways.items()}
            for _ in range(ROUNDS)
        ]
    typical = {
        name: [median(times) for times in zip(*[r[name] for r in rounds], strict=True)] for name in ways
    }
    added = {
        name: [a - b for a, b in zip(typical[name], typical["The Python call"], strict=True)] for name in ways
    }
    for name, more in added.items():
        extra = [duration(median(more)), duration(max(more))] if any(more) else ["", ""]
        row = [name, duration(median(typical[name])), *extra]
        heads = ["`best`, five moves", "median", "added, median", "added, worst position"]
        report.add("service-cost", dict(zip(heads, row, strict=True)))
    assert median(added["`calcula engine`"]) <= 1e-3
    assert median(added["`calcula serve`"]) <= 5e-3


def mixed_queries():
    """Queries of every operation, some of them wrong, each with the reply that Python gives."""
    queries = [
        {"op": "dingo", "game": "pharaoh", "question": "outcome", "options": {"players": n}} for n in (2, 3)
    ]
    game = calcula.Game.deal(seed=1)
    while not game.over:
        view, saved = game.view(), game.to_dict()
        position = view.to_dict()
        action = answer({"op": "bot", "position": position})["action"]
        queries += [
            *[
                {"op": op, "position": position}
                for op in ("best", "moves", "count", "verify", "hint", "format")
            ],
            *[{"op": op, "position": position, "move": action} for op in ("check", "play")],
            {"op": "parse", "text": str(view)},
            {"op": "new_game", "seed": len(queries)},
            {"op": "act", "game": saved, "action": action},
            {"op": "act", "game": saved, "action": "T20 down 1+1=3"},
            {"op": "view", "game": saved},
            {"op": "undo", "game": saved},
            {"op": "bot", "game": saved, "bot": "medium"},
            {"op": "advise", "position": position, "bot": "equity"},
        ]
        game = game.act(action)
    return [(query, json.loads(json.dumps(answer(query)))) for query in queries]


def test_many_clients(report):
    cases = mixed_queries()
    plan = random.Random(1).choices(cases, k=QUERIES)
    sizes, local, connections = {}, threading.local(), []
    with serving() as server:
        process = psutil.Process(server.process.pid)

        def connect():
            local.connection = server.connect()
            connections.append(local.connection)

        def is_right(number):
            query, expected = plan[number]
            if (number + 1) % 1000 == 0:
                sizes[number + 1] = process.memory_info().rss / 1e6
            return post(local.connection, query["op"], query | {"id": number}) == expected | {"id": number}

        start = perf_counter()
        with ThreadPoolExecutor(CLIENTS, initializer=connect) as clients:
            right = sum(clients.map(is_right, range(QUERIES)))
        seconds = perf_counter() - start
        for connection in connections:
            connection.close()
    row = {
        "clients": str(len(connections)),
        "right replies": f"{right:,} of {QUERIES:,}",
        "a second": f"{QUERIES / seconds:.0f}",
        **{f"memory at {done:,}": f"{sizes[done]:.0f} MB" for done in (2000, 6000, QUERIES)},
    }
    report.add("service-load", row)
    assert right == QUERIES and sizes[QUERIES] < 1.1 * sizes[2000]


COUNT = {"op": "count", "position": ENDLESS}
HARD = {
    "nothing": [],
    "an endless `count`": [COUNT],
    "a `sim` bot": [
        {"op": "bot", "bot": "sim", "position": SPEED_SET[9] | {"opponents": [5]}, "nodes": 10**13}
    ],
    "a `dingo` census": [
        {"op": "dingo", "game": "battle-add", "question": "census", "options": {"max_card": 10}}
    ],
    "eight endless `count`s": [COUNT] * 8,
}


@pytest.mark.parametrize("beside", HARD)
def test_cheap_queries_beside_hard_ones(report, beside):
    hard = HARD[beside]
    cheap = [{"id": "cheap", "op": "best", "position": position} for position in SPEED_SET] * 10

    def summary(ask):
        times = []
        for query in cheap:
            start = perf_counter()
            reply = ask(query)
            times.append(perf_counter() - start)
            assert reply["id"] == "cheap" and reply["complete"]
        return median(times), quantiles(times, n=100)[-1]

    with Engine() as engine:
        engine.ask({"op": "info"})  # The first is slow enough to count itself as a search.
        engine_alone, _ = summary(engine.ask)
        for query in [*hard, cheap[0]]:
            engine.send(query)
        engine.read()
        on_engine = summary(engine.ask)
        assert engine.ask({"op": "info"})["load"]["searching"] == len(hard)
    with serving("--max-seconds", "600") as server, closing(server.connect()) as connection:
        server_alone, _ = summary(lambda query: post(connection, "best", query))
        clients = [server.start(query["op"], query) for query in hard]
        searching = min(len(hard), SERVER.searches)
        server.await_load(searching, len(hard) - searching)
        on_server = summary(lambda query: post(connection, "best", query))
        server.await_load(searching, len(hard) - searching)
    assert [finish(client)[1]["complete"] for client in clients] == [False] * len(hard)
    heads = ["`best`, beside", "engine, median", "engine, 99%", "server, median", "server, 99%"]
    report.add(
        "service-beside", dict(zip(heads, [beside, *map(duration, on_engine + on_server)], strict=True))
    )
    for (usual, slow), alone in ((on_engine, engine_alone), (on_server, server_alone)):
        assert usual < 20 * alone  # Beside eight, it shares two cores with them all.
        assert slow < 0.1


LEFT_BEHIND = {
    "300 pages of moves": [{"op": "moves", "position": SPEED_SET[-1], "limit": 1000}] * 300,
    **{name: queries for name, queries in HARD.items() if queries},
}


@pytest.mark.parametrize("work", LEFT_BEHIND)
@pytest.mark.parametrize("patience", [0, 2])
def test_the_engine_ends_within_a_second_of_its_client(work, patience):
    with Engine() as engine:
        engine.ask({"op": "info"})
        for query in LEFT_BEHIND[work]:
            engine.send(query)
        sleep(patience)
        start = perf_counter()
        engine.process.stdin.close()
        engine.process.stdout.close()
        assert engine.process.wait() == 0
        assert perf_counter() - start < 1
