// What the server says of itself, and the rules of a position with their defaults filled in.

import { ask } from "./api.js";

export let info;

export async function loadInfo() {
  info = await ask("info");
}

/** For a search that gives what it has when its `seconds` are up: a little less than the server would allow. */
export const searchSeconds = () => 0.8 * Math.min(info.limits.seconds ?? 10, 10);

export function rulesOf(position) {
  const rules = position.rules ?? {};
  return { ...info.options, ...rules, sign_tiles: { ...info.options.sign_tiles, ...rules.sign_tiles } };
}

export function directionsOf(rules) {
  const straight = ["across", "down"];
  const diagonal = ["down-right", "down-left"];
  return { straight, diagonal, all: [...straight, ...diagonal] }[rules.directions];
}

export function signsOf(rules) {
  return [...(rules.parentheses ? "+-x:()=" : "+-x:=")].filter((sign) => rules.sign_tiles[sign] > 0);
}
