// Asks the player to choose tiles: a joker's digit, the tiles to exchange, or those to draw.

import { show } from "./dialog.js";
import { $, el, refill } from "./dom.js";
import { symbolOf } from "./keyboard.js";
import { t } from "./language.js";
import { DIGITS } from "./squares.js";
import { tileButton } from "./tile.js";

/**
 * A group is { tiles, least, most, piled }; `piled` shows one pile for each kind of tile. Resolves to a
 * string for each group, or to null. Without a `done` button, the first tile chosen is the answer.
 */
export function pickTiles({ title, note = "", done = null, groups }) {
  const dialog = $("pick-dialog");
  const chosen = groups.map(() => []); // Indices into each group's tiles.
  const ready = () => groups.every(({ least }, g) => chosen[g].length >= least);
  const free = (g, symbol) =>
    [...groups[g].tiles.keys()].filter((index) => groups[g].tiles[index] === symbol && !chosen[g].includes(index));

  function take(g, index) {
    if (chosen[g].length === groups[g].most) chosen[g].shift();
    chosen[g].push(index);
    if (done) paint();
    else dialog.querySelector("form").requestSubmit();
  }

  function offered({ tiles, piled }, g) {
    if (piled) {
      const pile = (symbol) => tileButton({ symbol, count: free(g, symbol).length }, () => take(g, free(g, symbol)[0]));
      return [...new Set(tiles)].map(pile);
    }
    return tiles.map((symbol, index) =>
      chosen[g].includes(index) ? el("span", { class: "slot" }) : tileButton({ symbol }, () => take(g, index)),
    );
  }

  function taken({ tiles, most }, g) {
    const giveBack = (place) => () => {
      chosen[g].splice(place, 1);
      paint();
    };
    return Array.from({ length: most }, (_, place) =>
      place < chosen[g].length
        ? tileButton({ symbol: tiles[chosen[g][place]] }, giveBack(place))
        : el("span", { class: "slot" }),
    );
  }

  function paint() {
    const rows = (group, g) => [
      el("div", { class: "offered" }, offered(group, g)),
      done && el("div", { class: "chosen", role: "group", "aria-label": t("chosen") }, taken(group, g)),
    ];
    refill($("pick-groups"), groups.flatMap((group, g) => (group.most ? rows(group, g) : [])));
    $("pick-done").disabled = !ready();
  }

  dialog.onkeydown = (event) => {
    const symbol = symbolOf(event);
    const g = groups.findIndex(({ most }, index) => most && free(index, symbol).length);
    if (g < 0) return;
    event.preventDefault();
    event.stopPropagation();
    take(g, free(g, symbol)[0]);
    if (done && ready()) $("pick-done").focus();
  };
  $("pick-title").textContent = title;
  $("pick-note").textContent = note;
  $("pick-done").textContent = done;
  $("pick-done").hidden = !done;
  paint();
  return show(dialog, () => groups.map(({ tiles }, g) => chosen[g].map((index) => tiles[index]).join("")));
}

export async function pickJokerDigit() {
  const picked = await pickTiles({ title: t("jokerTitle"), groups: [{ tiles: DIGITS, least: 0, most: 1 }] });
  return picked?.[0] || null;
}
