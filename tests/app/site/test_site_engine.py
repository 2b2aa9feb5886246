"""calcula.mjs, as a program in Node.js uses it."""

import json
import re
import shutil
import subprocess

import pytest
from exchanges import EXAMPLES, check_reply
from paths import DOCS, ROOT
from service_clients import ENDLESS, POSITION
from site_clients import SITE

from calcula.operations import answer

# `workers` are all those that were written to, and `swallow` makes them deaf to that many queries.
PRELUDE = f"""
import {{ Worker }} from "node:worker_threads";
import {{ setTimeout as sleep }} from "node:timers/promises";
const [ENDLESS, POSITION] = {json.dumps([ENDLESS, POSITION])};
const endless = {{ op: "count", position: ENDLESS }}, quick = {{ op: "count", position: POSITION }};
const workers = new Set(), {{ postMessage }} = Worker.prototype;
let swallow = 0;
Worker.prototype.postMessage = function (message) {{
  workers.add(this);
  if (message.service !== "answer" || swallow-- <= 0) postMessage.call(this, message);
}};
const killWorkers = () => Promise.all([...workers].map((worker) => worker.terminate()));
const show = (...values) => console.log(JSON.stringify(values));
const failure = (promise) => promise.then(() => "no failure", String);
const {{ createEngine }} = await import("./calcula.mjs");
"""
QUICK = answer({"op": "count", "position": POSITION})


@pytest.fixture
def program(node):
    """Runs a program, which must end by itself, and gives the values that it shows."""

    def run(code, folder=SITE):
        command = [node, "--input-type=module", "--eval", PRELUDE + code]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=90)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    return run


def test_it_has_every_operation(site_engine):
    info = site_engine.ask({"op": "info"})
    check_reply("info", info)
    assert info["operations"] == list(EXAMPLES)
    assert site_engine.ask({"op": "stop", "target": 1, "id": None}) == {"id": None, "stopped": False}


def test_a_search_is_stopped_or_aborted_or_runs_out_of_time_and_its_worker_lives_on(program):
    stop, stopped, aborted, late, own_limit, after, workers = program("""
        const engine = await createEngine({ seconds: 1 });
        const search = engine.query({ ...endless, id: "a", seconds: 600 });
        await sleep(200);
        const stop = await engine.query({ op: "stop", target: "a" }), stopped = await search;
        const signal = AbortSignal.timeout(100);
        const aborted = await failure(engine.query({ ...endless, seconds: 600 }, { signal }));
        await engine.query(quick);
        const late = await engine.query(endless), ownLimit = await engine.query({ ...endless, seconds: 0.1 });
        show(stop, stopped, aborted, late, ownLimit, await engine.query(quick), workers.size);
    """)
    assert (stop, stopped["id"]) == ({"stopped": True}, "a")
    assert all(not reply["complete"] and reply["count"] > 0 for reply in (stopped, late, own_limit))
    assert aborted.startswith("TimeoutError")
    assert (after, workers) == (QUICK, 1)


def test_a_quick_query_does_not_wait_for_the_end_of_a_long_search(program):
    quick, info, closed, later = program("""
        const engine = await createEngine({ seconds: Infinity });
        const search = failure(engine.query(endless));
        const replies = [await engine.query(quick), await engine.query({ op: "info" })];
        engine.close();
        show(...replies, await search, await failure(engine.query(quick)));
    """)
    assert (quick, info["load"], info["limits"]["seconds"]) == (QUICK, {"searching": 1, "queued": 0}, None)
    assert closed == later == "Error: calcula's engine is closed"


def test_a_worker_that_dies_is_replaced_and_no_query_is_lost(program):
    *replies, hopeless, last = program("""
        const engine = await createEngine({ lang: "fr" });
        swallow = 1;
        const asked = [1, 2, 3].map((id) => engine.query({ ...quick, id }));
        await killWorkers();
        const replies = await Promise.all(asked);
        swallow = 2;
        const hopeless = engine.query({ ...quick, id: 4 });
        await killWorkers();
        while (swallow > 0) await sleep(20);
        await killWorkers();
        show(...replies, await hopeless, await engine.query(quick));
    """)
    assert replies == [{"id": number, **QUICK} for number in (1, 2, 3)]
    assert (hopeless["id"], hopeless["error"]["code"], last) == (4, "too-large", QUICK)
    assert "mémoire" in hopeless["error"]["message"]


def test_a_worker_that_ignores_a_stop_is_ended(program):
    [reply] = program("""
        const engine = await createEngine();
        swallow = 1;
        const search = engine.query({ op: "dingo", game: "cuckoo", question: "census", id: 1 });
        await engine.query({ op: "stop", target: 1 });
        show(await search);
    """)
    assert (reply["id"], reply["kind"], reply["complete"]) == (1, "undecided", False)


def test_bad_options_and_missing_files_are_named(program, tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    folder = shutil.copytree(SITE, tmp_path / "an app's files é")
    next(folder.glob("libraries-*/*.zip")).unlink()
    unknown, seconds, lang, verdict, quick, broken = program(
        """
        const faults = [{ second: 1 }, { seconds: 0 }, { lang: "de" }].map(createEngine).map(failure);
        const engine = await createEngine();
        const verdict = await failure(engine.query({ op: "verify", position: POSITION }));
        const replies = [verdict, await engine.query(quick)];
        const { readdirSync, truncateSync } = await import("node:fs");
        truncateSync(`${readdirSync(".").find((name) => name.startsWith("python-"))}/python.zip`, 1000);
        show(...(await Promise.all(faults)), ...replies, await failure(createEngine()));
        """,
        folder,
    )
    assert unknown.startswith("TypeError: createEngine has no option second")
    assert seconds.startswith("RangeError: seconds")
    assert lang == "RangeError: lang must be one of en, fr"
    assert "libraries.zip could not be loaded" in verdict and quick == QUICK
    assert "python.zip could not be loaded: it has 1000 bytes" in broken


@pytest.mark.parametrize("page", [ROOT / "README.md", DOCS / "site.md"], ids=lambda page: page.name)
def test_the_manuals_programs_run(node, page):
    programs = re.findall(r"```js\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert programs
    for code in programs:
        command = [node, "--input-type=module", "--eval", code]
        printed = subprocess.check_output(command, cwd=SITE, text=True, timeout=90)
        assert printed.splitlines() == re.findall(r"console\.log\(.*\); +// (.*)", code)


def test_the_types_accept_every_example_and_refuse_mistakes(node, tmp_path):
    examples = [f"await engine.query({json.dumps({'op': op, **query})});" for op, query in EXAMPLES.items()]
    (tmp_path / "app.mts").write_text(f"""
        import {{ createEngine, type Move }} from "{SITE}/calcula.mjs";
        const engine = await createEngine({{ lang: "fr", onProgress: ({{ loaded }}) => loaded + 1 }});
        {" ".join(examples)}
        const reply = await engine.query({{ op: "best", position: {{ rack: "1279?" }} }});
        // @ts-expect-error It may be an error.
        reply.moves;
        const move: Move | string = "error" in reply ? reply.error.code : reply.moves[0];
        const dealt = await engine.query({{ op: "new_game" }});
        if (!("error" in dealt)) {{
          const turn = await engine.query({{ op: "bot", game: dealt.game, bot: "sim" }});
          if (!("error" in turn)) await engine.query({{ op: "act", game: dealt.game, action: turn.action }});
        }}
        // @ts-expect-error There is no such operation.
        await engine.query({{ op: "worst" }});
        // @ts-expect-error It lacks its position.
        await engine.query({{ op: "best" }});
        // @ts-expect-error Its field is of the wrong type.
        await engine.query({{ op: "best", position: {{}}, n: "3" }});
        // @ts-expect-error Its field is misspelt.
        await engine.query({{ op: "best", position: {{}}, swap: false }});
    """)
    compiler = [
        node,
        ROOT / "node_modules/typescript/bin/tsc",
        "--noEmit",
        "--strict",
        "--module",
        "nodenext",
    ]
    done = subprocess.run([*compiler, "app.mts"], cwd=tmp_path, capture_output=True, text=True, timeout=90)
    assert (done.returncode, done.stdout) == (0, "")
