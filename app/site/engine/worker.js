// The inside of a worker: Python, with calcula in it. thread.js calls the functions of `SERVICES` by name.

import { addressOf, download } from "./downloads.js";
import { FILES, LIBRARIES, PYODIDE_LOCK } from "./files.js";
import { inNode, joinParent, nodeModule } from "./platform.js";
import { loadPyodide } from "./pyodide.js";
import { isRaised } from "./stop-flag.js";

const LIBRARIES_PATH = "/lib/libraries.zip";
const SIGINT = 2;
const LOOK_PERIOD = 25; // Milliseconds between two looks at the stop flag, which may cost one.
const MAX_MEMORY = 512 << 20; // WebAssembly never gives memory back, so a worker that has grown past this is replaced.

let python, engine, cacheName, flagsWork, libraries;
let running = null; // The query in hand: its `flag`, its `deadline`, and the time of the `nextLook`.

/** Python reads this between instructions, where it expects shared memory that holds a signal's number. */
const interrupts = {
  get 0() {
    if (!running || Date.now() < running.nextLook) return 0;
    running.nextLook = Date.now() + LOOK_PERIOD;
    if (Date.now() < running.deadline && !(flagsWork && isRaised(running.flag))) return 0;
    running = null;
    return SIGINT;
  },
  set 0(signal) {},
};

const reporter = (part) => (loaded, total) => send({ progress: { part, loaded, total } });

async function startPython() {
  const files = [FILES.python, FILES.standardLibrary, FILES.calcula];
  const [binary, standardLibrary, calcula] = await download(files, cacheName, reporter("engine"));
  // Pyodide would wait for ever.
  if (!WebAssembly.validate(binary)) throw new Error("this browser is too old for the engine's WebAssembly");
  const place = async (url) => (inNode ? (await nodeModule("url")).fileURLToPath(url) : url.href);
  const stdLibURL = await place(addressOf(FILES.standardLibrary));
  // Pyodide takes addresses and no bytes. Its type is set here too, since not every host knows that of WebAssembly.
  const network = globalThis.fetch;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(`${url}` === stdLibURL ? standardLibrary : binary, { headers });
  python = await loadPyodide({
    indexURL: await place(new URL(".", addressOf(FILES.python))),
    stdLibURL,
    lockFileContents: PYODIDE_LOCK,
  });
  globalThis.fetch = network;
  python.unpackArchive(calcula, "zip", { extractDir: python.pyimport("site").getsitepackages()[0] });
}

async function addLibraries() {
  try {
    const [archive] = await download([FILES.libraries], cacheName, reporter("libraries"));
    python.FS.writeFile(LIBRARIES_PATH, archive, { canOwn: true });
    engine.add_libraries(LIBRARIES_PATH);
  } catch (error) {
    libraries = undefined; // The next query that needs them tries again.
    throw error;
  }
}

/** A lock is let go when its worker dies, which a browser does not otherwise tell. */
function holdForLife(lock) {
  const hold = () => new Promise(() => send({ lock }));
  navigator.locks.request(lock, hold).catch(() => {}); // Where locks are forbidden, the time limit finds a death.
}

const SERVICES = {
  async start({ lang, seconds, cache, flag, lock }) {
    if (lock) holdForLife(lock);
    cacheName = cache;
    flagsWork = !isRaised(flag); // A host's security policy may forbid blobs.
    await startPython();
    engine = python.pyimport("calcula.service.webassembly").WorkerEngine(lang, seconds, python.toPy(LIBRARIES));
    engine.stop_on_interrupt();
    python.setInterruptBuffer(interrupts);
  },

  fetchLibraries: () => (libraries ??= addLibraries()),

  importLibrary: (name) => python.pyimport(name).destroy(),

  answer({ line, stopped, load, flag, milliseconds }) {
    running = { flag, deadline: Date.now() + milliseconds, nextLook: Date.now() + LOOK_PERIOD };
    try {
      return { reply: engine.reply(line, stopped, ...load), bloated: python._module.HEAPU8.length > MAX_MEMORY };
    } finally {
      running = null;
    }
  },

  giveUp: ({ line }) => ({ reply: engine.give_up(line) }),
};

const send = await joinParent(async ({ call, service, argument }) => {
  try {
    send({ call, result: await SERVICES[service](argument) });
  } catch (error) {
    send({ call, failure: error.message });
  }
});
send({ call: 0 }); // It is listening.
