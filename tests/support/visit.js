// What the tests add to each page. It works alike on the server's page and on the static site's.

/** One of the page's own modules, whose folder has another name on the static site. */
window.pageModule = (name) => import(new URL(name, document.querySelector("script[type=module]").src));

/** From now on, each query of this `op` passes through `change`, which may take its time, on its way out. */
window.intercept = (op, change) => {
  const changed = async (text) => JSON.stringify(await change(JSON.parse(text)));
  const [{ fetch }, { postMessage }] = [window, Worker.prototype];
  window.fetch = async (url, sent) =>
    fetch(url, url === `v1/${op}` ? { ...sent, body: await changed(sent.body) } : sent);
  Worker.prototype.postMessage = async function (message) {
    const { argument } = message;
    if (argument?.line && JSON.parse(argument.line).op === op) argument.line = await changed(argument.line);
    postMessage.call(this, message);
  };
};

/** Resolves once the page has had every query answered, and asks nothing more. */
window.repliesAreIn = async () => {
  const { pendingQueries } = await window.pageModule("api.js");
  do await new Promise((resolve) => setTimeout(resolve, 100));
  while (pendingQueries());
};
