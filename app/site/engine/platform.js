// Browsers and Node.js start a worker, and talk to it, in different ways. This hides the difference.

export const inNode = typeof globalThis.process?.versions?.node === "string" && globalThis.process.type !== "renderer";

/** One of Node's own modules. Its name is put together here, so that a bundler for browsers does not look for it. */
export const nodeModule = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);

/**
 * Start a module in a worker.
 * @param {URL} url
 * @param {(message: any) => void} onMessage
 * @param {(cause: string) => void} onDeath
 */
export async function startWorker(url, onMessage, onDeath) {
  if (inNode) {
    // The program's own flags, such as --eval, would not suit the worker.
    const worker = new (await nodeModule("worker_threads")).Worker(url, { execArgv: [] });
    worker.on("message", onMessage);
    worker.on("error", (error) => onDeath(error.message));
    worker.on("exit", () => onDeath("the worker has ended"));
    return worker;
  }
  // A worker must come from the page's own origin, but may import from another.
  const relay = () => URL.createObjectURL(new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" }));
  const worker = new Worker(url.origin === location.origin ? url : relay(), { type: "module" });
  worker.addEventListener("message", ({ data }) => onMessage(data));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath(event.message ?? `${url} could not be loaded`);
  });
  return worker;
}

/** Within a worker: listen to its parent. Gives the function that writes back. */
export async function joinParent(onMessage) {
  const port = inNode ? (await nodeModule("worker_threads")).parentPort : globalThis;
  port.addEventListener("message", ({ data }) => onMessage(data));
  return (message) => port.postMessage(message);
}
