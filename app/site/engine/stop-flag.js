// Tells a busy worker to stop. It reads no message while it searches, so it must be able to look at a flag.
//
// Shared memory makes the best flag, but browsers give it only to hosts that send special headers. Otherwise the flag
// is the address of an empty blob: the worker can ask for it without pausing, and revoking it raises the flag.

/** @typedef {Int32Array | string} StopFlag */

/** @returns {StopFlag} */
export function newFlag() {
  const shares = typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
  return shares ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());
}

/** @param {StopFlag} flag */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** @param {StopFlag} flag */
export function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
