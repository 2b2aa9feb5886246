// What bench/test_site.py adds to the page. Its times count from the start of the navigation, in milliseconds.

const PATIENCE = 60_000;

/** Resolves to the time at which the element's text first matches. */
const shows = (selector, pattern) =>
  new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (!pattern.test(document.querySelector(selector)?.textContent ?? "")) return;
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    setTimeout(() => reject(new Error(`${selector} never showed ${pattern}`)), PATIENCE);
  });

if (location.protocol === "http:") localStorage.removeItem("calcula.1.play"); // So each visit deals another game.

window.boardShown = shows("#board", /./);

window.firstHint = shows("#rack", /./).then(() => {
  const hinted = shows("#hint-text", /\d|pass/i); // A score, unless the rack has no move.
  document.querySelector("#hint").click();
  return hinted;
});

/** How long each query takes, and what it replies. */
window.timeQueries = async (queries) => {
  window.engine ??= await (await import(new URL("calcula.mjs", location.href))).createEngine();
  const results = [];
  for (const query of queries) {
    const start = performance.now();
    const reply = await window.engine.query(query);
    results.push([performance.now() - start, reply]);
  }
  return results;
};
