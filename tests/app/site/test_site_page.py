"""What the page does on a static host alone: it loads its engine, works offline, and is updated."""

import json
import shutil
import threading
from collections import Counter
from hashlib import sha256
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from service_clients import ENDLESS, POSITION
from site_clients import SITE, hosting

import calcula

GAME = calcula.Game.deal(seed=1)
KEPT = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"
WORKERS = """
    window.workers = [];
    window.Worker = class extends Worker { constructor(...given) { super(...given); workers.push(this); } };
"""


@pytest.fixture
def own_host():
    with hosting() as host:
        yield host


def play_a_turn(user, turns):
    user.press("#best", "#moves .accent", "#submit")
    user.awaits_turn(turns)


def test_the_board_shows_while_the_engine_loads_and_a_game_needs_no_referee(visit, own_host):
    python, libraries = threading.Event(), threading.Event()
    own_host.held = {".wasm": python, "libraries.zip": libraries}
    user = visit(own_host.url, device="phone", game=GAME, waits=False)
    expect(user["#square-A1"]).to_be_in_viewport()
    user.page.wait_for_selector("#loading-bar[value^='0.2']")
    user.press("#language")
    user.sees("#loading", "Chargement")
    user.finds_it_usable()
    python.set()
    user.awaits_start()
    play_a_turn(user, 2)
    position = calcula.Game.from_dict(user.saved("play")["game"]).view()

    python.clear()
    user.page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    user.page.reload()
    expect(user["#loading"]).to_be_visible()
    user.sees_board(position)
    python.set()
    user.awaits_start()
    user.press("#tab-solve", "#example")
    user.page.wait_for_timeout(600)
    user.sees("#status", "Vérification")
    libraries.set()
    user.sees("#status", "La position est valide.")


def test_a_failed_download_is_announced_and_tried_again(visit, own_host):
    own_host.held = {".wasm": (python := threading.Event())}
    user = visit(own_host.url, game=GAME, waits=False)
    user.page.wait_for_selector("#loading-bar[value]")
    own_host.down = True
    python.set()
    user.sees("#connection", "cannot load")
    own_host.down = False
    user.awaits_start()
    expect(user["#connection"]).to_be_hidden()
    play_a_turn(user, 2)


def test_after_one_visit_all_of_it_works_with_the_network_off(visit, own_host):
    user = visit(own_host.url, game=GAME)
    user.sees("#news", "works here without a network")
    large = Counter(name for name, size in own_host.sent if name.endswith((".zip", ".wasm")))
    assert list(large.values()) == [1] * 4
    devtools = user.page.context.new_cdp_session(user.page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert json.loads(devtools.send("Page.getAppManifest")["data"])["display"] == "standalone"

    own_host.down = True
    user.page.context.set_offline(True)
    user.page.goto(own_host.url + "index.html?from=home")
    user.awaits_start()
    play_a_turn(user, 2)
    user.press("#tab-solve", "#example")
    user.sees("#status", "The position is valid.")
    given = {"hand": [2, 5, 9, 18], "top": 4}
    query = {"game": "rummy", "question": "hint", "given": given}
    hint = user.page.evaluate("async query => (await pageModule('api.js')).ask('dingo', query)", query)
    assert hint["answer"]["best"]
    user.reload()
    user.press("#tab-play")
    user.awaits_turn(2)


def next_version(folder):
    """Changes the site as a new build would, had one word of the page changed. Gives that file's new path."""
    old = next(folder.glob("web-*"))
    words = old.rename(folder / "web-0123456789") / "js/words/common.js"
    before = words.read_bytes()
    words.write_bytes(after := before.replace(b'tabPlay: "Play"', b'tabPlay: "Play anew"'))
    for name in ("index.html", "manifest.json", "service-worker.js"):
        text = (folder / name).read_text(encoding="utf-8").replace(old.name, "web-0123456789")
        text = text.replace(sha256(before).hexdigest(), sha256(after).hexdigest())
        (folder / name).write_text(text, encoding="utf-8")
    return words


def test_an_update_comes_whole_or_not_at_all_and_keeps_the_game(visit, own_host, tmp_path):
    own_host.folder = shutil.copytree(SITE, tmp_path / "site")
    user = visit(own_host.url, game=GAME)
    user.sees("#news", "works here without a network")
    play_a_turn(user, 2)
    saved, old_files = user.saved("play")["game"], user.page.evaluate(KEPT)
    look_for_update = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing;
        while (worker?.state === "installing") await new Promise(done => setTimeout(done, 20));
    }"""

    words = next_version(own_host.folder)
    whole = words.read_bytes()
    words.write_bytes(whole[:-40])  # An upload that is under way.
    user.page.evaluate(look_for_update)
    user.reload()
    expect(user["#tab-play"]).to_have_text("Play")

    words.write_bytes(whole)
    own_host.sent.clear()
    user.page.evaluate(look_for_update)
    user.sees("#news", "A new version is ready")
    assert not [name for name, size in own_host.sent if name.endswith((".zip", ".wasm"))]
    assert set(user.page.evaluate(KEPT)) > set(old_files)  # The page that is open may need any of them.

    own_host.down = True
    user.reload()
    expect(user["#tab-play"]).to_have_text("Play anew")
    assert user.saved("play")["game"] == saved
    play_a_turn(user, 4)
    assert len(user.page.evaluate(KEPT)) == len(old_files)


def test_the_page_outlives_its_worker(visit):
    user = visit(game=GAME)
    user.page.add_init_script(WORKERS)
    user.reload()
    user.press("#best", "#moves .accent")
    user.holds("act")
    user.press("#submit")
    user.last_query()
    user.page.evaluate("workers[0].terminate(), window.asked = null")
    user.last_query()
    user.releases()
    expect(user["#history li"]).to_have_count(1)
    assert user.page.evaluate("workers.length") == 2
    assert len(user.saved("play")["game"]["history"]) == 1


@pytest.mark.parametrize("elsewhere", [False, True], ids=["same host", "another host"])
def test_another_page_can_import_the_engine_and_stop_a_search(browser, own_host, elsewhere):
    own_host.types[".mjs"] = "text/javascript"
    own_host.headers = {"Access-Control-Allow-Origin": "*"}
    with hosting() as other, browser.new_page() as page:
        page.add_init_script(WORKERS)
        page.goto((other if elsewhere else own_host).url + "licences.txt")
        shared, stopped, quick, workers, parts = page.evaluate(
            """async ([url, endless, position]) => {
                const parts = new Set(), { createEngine } = await import(url);
                const engine = await createEngine({ onProgress: ({ part }) => parts.add(part) });
                const search = engine.query({ op: "count", position: endless, id: 1 });
                await new Promise(done => setTimeout(done, 300));
                await engine.query({ op: "stop", target: 1 });
                const replies = [await search, await engine.query({ op: "verify", position })];
                return [crossOriginIsolated, ...replies, workers.length, [...parts]];
            }""",
            [own_host.url + "calcula.mjs", ENDLESS, POSITION],
        )
    assert not shared and not stopped["complete"] and stopped["count"] > 0
    assert (quick["valid"], workers, parts) == (True, 1, ["engine", "libraries"])


def test_opened_as_a_file_it_says_what_to_do(browser):
    with browser.new_page() as page:
        page.goto((SITE / "index.html").as_uri())
        expect(page.locator("#loading")).to_contain_text("put this folder on a web host")


def test_only_what_is_used_is_shipped_and_as_bytecode():
    names = [name for archive in SITE.glob("*/*.zip") for name in ZipFile(archive).namelist()]
    assert {name.rpartition(".")[2] for name in names} == {"pyc", "so", "bin", "mo"}
    unused = (
        "calcula/cli",
        "calcula/solver/arena",
        "calcula/service/server",
        "unittest",
        "sympy/physics/quantum",
    )
    assert not [name for name in names if name.startswith(unused)]
