// Queries go to `calcula serve`, as POST v1/OP.

const SEARCHES = ["advise", "best", "bot", "dingo", "dingo_bot", "exercises", "hint", "review"];
const PATIENCE = 4000; // Milliseconds, before the notice shows.
const SEARCH_PATIENCE = 13000; // The server ends a search after ten seconds.

export const awayNotice = "offline";

/** The reply, or null if none came in time. Each `attempt` at the same query waits longer. */
export async function post(op, fields, attempt, signal) {
  const patience = (SEARCHES.includes(op) ? SEARCH_PATIENCE : PATIENCE) * Math.min(attempt, 4);
  const request = new AbortController();
  const giveUp = () => request.abort();
  const timer = setTimeout(giveUp, patience);
  signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`v1/${op}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
      signal: request.signal,
    });
    const reply = await response.json();
    return reply.error?.code === "busy" ? null : reply;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}
