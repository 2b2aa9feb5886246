// What survives a reload. All tabs share it, and one that has fallen behind catches up rather than overwrite it.

const PREFIX = "calcula.1.";
const CAUGHT_UP = `${PREFIX}caughtUp`;

const known = new Map(); // By key: the text that this tab last read or wrote.

/** Storage may be forbidden or full, or hold something else than JSON. The page then works on without it. */
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** Release 0.1.0 also kept a copy for each tab. A tab whose copy is a game of its own goes on with that copy. */
function shelfOf(key) {
  if (!known.has(key) && sessionStorage.getItem(key) === localStorage.getItem(key)) sessionStorage.removeItem(key);
  return sessionStorage.getItem(key) === null ? localStorage : sessionStorage;
}

export function load(name, fallback) {
  const key = PREFIX + name;
  const text = attempt(() => shelfOf(key).getItem(key));
  const saved = attempt(() => JSON.parse(text));
  if (typeof fallback === "object") known.set(key, text);
  if (saved === null || typeof saved !== typeof fallback) return fallback;
  return typeof fallback === "object" ? { ...fallback, ...saved } : saved;
}

const isBehind = (key) => known.has(key) && attempt(() => shelfOf(key).getItem(key)) !== known.get(key);

function catchUp() {
  attempt(() => sessionStorage.setItem(CAUGHT_UP, "yes"));
  location.reload();
}

export function save(name, value) {
  const [key, text] = [PREFIX + name, JSON.stringify(value)];
  if (isBehind(key)) return catchUp();
  attempt(() => {
    shelfOf(key).setItem(key, text);
    if (known.has(key)) known.set(key, text);
  });
}

/** Whether the page was loaded again to catch up with another tab. It says so once. */
export function hasCaughtUp() {
  const noted = attempt(() => sessionStorage.getItem(CAUGHT_UP));
  attempt(() => sessionStorage.removeItem(CAUGHT_UP));
  return noted !== null;
}

window.addEventListener("focus", () => [...known.keys()].some(isBehind) && catchUp());
