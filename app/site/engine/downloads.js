// Fetches the engine's large files, and says how far it has got.

import { inNode, nodeModule } from "./platform.js";

/** @param {import("./files.js").Download} file */
export const addressOf = (file) => new URL(file.path, import.meta.url);

/**
 * The bytes of each file. They are also looked for, and kept, in the browser's cache of the name given.
 * @param {import("./files.js").Download[]} files
 * @param {string | undefined} cacheName
 * @param {(loaded: number, total: number) => void} report It is told that all is loaded only once all is kept.
 */
export async function download(files, cacheName, report) {
  const cache = cacheName && (await globalThis.caches?.open(cacheName).catch(() => undefined));
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  const count = (bytes) => (loaded += bytes) < total && report(loaded, total);
  const contents = await Promise.all(files.map((file) => load(file, cache, count)));
  report(total, total);
  return contents;
}

async function load(file, cache, count) {
  const url = addressOf(file);
  try {
    const kept = await cache?.match(url);
    const bytes = inNode ? new Uint8Array(await readFile(url)) : await readBody(kept ?? (await fetch(url)), count);
    // Some hosts answer with their home page for a file that they lack.
    if (bytes.length !== file.size) throw new Error(`it has ${bytes.length} bytes, not ${file.size}`);
    if (!kept) await cache?.put(url, new Response(bytes)).catch(() => {}); // A full disk costs only a later download.
    return bytes;
  } catch (error) {
    throw new Error(`${url} could not be loaded: ${error.message}`, { cause: error });
  }
}

const readFile = async (url) => (await nodeModule("fs/promises")).readFile(url);

async function readBody(response, count) {
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  const transform = (chunk, onward) => {
    count(chunk.length);
    onward.enqueue(chunk);
  };
  const counted = response.body.pipeThrough(new TransformStream({ transform }));
  return new Uint8Array(await new Response(counted).arrayBuffer());
}
