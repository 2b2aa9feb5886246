// Plays a whole game between two bots through `calcula engine`, which must be on the PATH.
//     node examples/whole-game.mjs [SEED]

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const engine = spawn("calcula", ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
const pending = new Map();
let lastId = 0;

// Replies may come in any order: each echoes the id of its query.
createInterface({ input: engine.stdout }).on("line", (line) => {
  const reply = JSON.parse(line);
  const { resolve, reject } = pending.get(reply.id);
  pending.delete(reply.id);
  if (reply.error) reject(new Error(reply.error.message));
  else resolve(reply);
});

function ask(op, fields) {
  const id = ++lastId;
  engine.stdin.write(JSON.stringify({ id, op, ...fields }) + "\n");
  return new Promise((resolve, reject) => pending.set(id, { resolve, reject }));
}

const bots = ["equity", "greedy"];
let state = await ask("new_game", { players: bots.length, seed: Number(process.argv[2] ?? 1) });

while (!state.over) {
  const { game, to_move: seat } = state;
  // The game reveals every rack, so a player is shown only their view.
  const { position } = await ask("view", { game, player: seat });
  const { action } = await ask("bot", { position, bot: bots[seat] });
  state = await ask("act", { game, action });
  console.log(`${bots[seat]}: ${state.game.history.at(-1).action} (${state.score})`);
}

console.log(`Scores: ${state.scores.join(" to ")}. Won by ${state.winners.map((seat) => bots[seat]).join(" and ")}.`);
engine.stdin.end();
