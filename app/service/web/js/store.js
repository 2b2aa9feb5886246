// What survives a reload. Each tab gets its own state back; a new tab starts from the latest of any.

const PREFIX = "calcula.1.";
const SHELVES = ["sessionStorage", "localStorage"];

export function load(name, fallback) {
  for (const shelf of SHELVES) {
    try {
      const saved = JSON.parse(window[shelf].getItem(PREFIX + name));
      if (saved !== null && typeof saved === typeof fallback) {
        sessionStorage.setItem(PREFIX + name, JSON.stringify(saved));
        return typeof fallback === "object" ? { ...fallback, ...saved } : saved;
      }
    } catch {
      // Storage is forbidden, or holds something else than JSON.
    }
  }
  return fallback;
}

export function save(name, value) {
  for (const shelf of SHELVES) {
    try {
      window[shelf].setItem(PREFIX + name, JSON.stringify(value));
    } catch {
      // Storage is forbidden or full: the page works on without it.
    }
  }
}
