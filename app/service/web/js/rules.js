// What the server says of itself, and the rules of a position with their defaults filled in.

import { ask } from "./api.js";

export let info;

export async function loadInfo() {
  info = await ask("info");
}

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
