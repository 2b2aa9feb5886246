"""The static site in Chromium: what it downloads, how soon it starts, and how fast it searches."""

import shutil
from pathlib import Path
from statistics import geometric_mean, median

import pytest
from paths import ROOT
from playwright.sync_api import expect, sync_playwright
from programs import find_chromium
from report import duration
from service_clients import Engine
from site_clients import hosting
from workloads import HARD, SPEED_SET, timed

from calcula.operations import answer

PYODIDE = ROOT / "build/site/tools/node_modules/pyodide"
BARE_PAGE = """<!doctype html><script type="module">
    import { loadPyodide } from "./pyodide.mjs";
    window.started = loadPyodide().then(() => performance.now());
</script>"""
STARTS = 9
ROUNDS = 15
MB = 1e6


@pytest.fixture
def profile(tmp_path):
    """It is on the disk, as a user's is. A private window would keep no compiled code."""
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=find_chromium(), locale="en-GB"
        )
        context.add_init_script(path=Path(__file__).with_name("site_probe.js"))
        yield context
        context.close()


def await_offline_copy(page):
    expect(page.locator("#news")).to_contain_text("without a network", timeout=60_000)


def test_what_a_first_visit_downloads(profile, report):
    with hosting(compress=True) as host:
        page = profile.new_page()
        page.goto(host.url)
        page.evaluate("firstHint")
        first = sum(size for name, size in host.sent)
        await_offline_copy(page)
        whole = sum(size for name, size in host.sent)
    row = {"before the first hint": f"{first / MB:.1f} MB", "in all": f"{whole / MB:.1f} MB"}
    report.add("site-downloads", row)
    assert first <= 9 * MB and whole <= 14 * MB


def test_the_start_from_the_cache(profile, report, tmp_path):
    bare = shutil.copytree(PYODIDE, tmp_path / "bare")
    (bare / "index.html").write_text(BARE_PAGE)

    def seconds(url, *moments):
        with profile.new_page() as page:
            page.goto(url)
            return [page.evaluate(moment) / 1000 for moment in moments]

    with hosting() as site, hosting(bare) as yardstick:
        yardstick.types |= {".mjs": "text/javascript", ".wasm": "application/wasm"}
        yardstick.headers = {"Cache-Control": "max-age=3600"}
        seconds(yardstick.url, "started")
        with profile.new_page() as page:
            page.goto(site.url)
            await_offline_copy(page)
        site.down = yardstick.down = True  # So neither can be timed on anything but its cache.
        rounds = [
            seconds(site.url, "boardShown", "firstHint") + seconds(yardstick.url, "started")
            for _ in range(STARTS)
        ]
    board, hint, pyodide = map(median, zip(*rounds, strict=True))
    ratios = [ours / theirs for _, ours, theirs in rounds]
    row = {
        "the board": duration(board),
        "the first hint": duration(hint),
        "a bare Pyodide": duration(pyodide),
    }
    report.add("site-start", row | {"ratio": f"**{median(ratios):.2f}**", "worst": f"{max(ratios):.2f}"})
    assert median(ratios) <= 1.5


POSITIONS = {"the speed set": SPEED_SET, "`hard.jsonl`": [entry["position"] for entry in HARD]}


@pytest.mark.parametrize("name", POSITIONS)
def test_the_best_move_against_its_native_time(profile, report, name):
    queries = [{"op": "best", "position": position, "n": 1} for position in POSITIONS[name]]
    with hosting() as host, Engine() as engine:
        host.types[".mjs"] = "text/javascript"
        # Without these, the browser's clock moves in steps of 100 µs.
        host.headers = {
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Embedder-Policy": "require-corp",
        }
        page = profile.new_page()
        page.goto(host.url + "licences.txt")
        # Once the referee has spoken, nothing is left to load in the background.
        page.evaluate("timeQueries([{op: 'verify', position: {board: ['1+1=2']}}])")
        times = {"browser": [], "engine": [], "call": []}
        for _ in range(ROUNDS):
            results = page.evaluate("queries => timeQueries(queries)", queries)
            times["browser"].append([milliseconds / 1000 for milliseconds, _ in results])
            times["call"].append([timed(answer, query) for query in queries])
            times["engine"].append([timed(engine.ask, query) for query in queries])
        assert [reply for _, reply in results] == [engine.ask(query) for query in queries]
    typical = {way: [median(each) for each in zip(*rounds, strict=True)] for way, rounds in times.items()}
    ratios = [ours / native for ours, native in zip(typical["browser"], typical["engine"], strict=True)]
    row = {
        "positions": name,
        "`calcula.mjs`": duration(geometric_mean(typical["browser"])),
        "slowest": duration(max(typical["browser"])),
        "`calcula engine`": duration(geometric_mean(typical["engine"])),
        "ratio": f"**{geometric_mean(ratios):.2f}**",
        "worst": f"{max(ratios):.2f}",
        "within Python": duration(geometric_mean(typical["call"])),
    }
    report.add("site-search", row)
    assert geometric_mean(ratios) <= 3
