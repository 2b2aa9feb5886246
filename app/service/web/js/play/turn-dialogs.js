// The choices that end a turn: what a pass gives back, and what to draw from an open bag.

import { t } from "../language.js";
import { pickTiles } from "../picker.js";

/** Resolves to the tiles to draw, to "" if the bag decides, or to null if the player backs out. */
export async function chooseDraw(view, count) {
  const most = Math.min(count, view.bag_size);
  if (!view.position.rules.open_bag || !most) return "";
  const tiles = Object.entries(view.unseen).flatMap(([tile, copies]) => Array(copies).fill(tile));
  const groups = [{ tiles, least: 0, most, piled: true }];
  const picked = await pickTiles({ title: t("drawTitle"), note: t("drawNote"), done: t("draw"), groups });
  return picked && picked[0];
}

/** Resolves to a pass, or to null. */
export async function choosePass(view, draft) {
  const { exchange: count, exchange_signs: signs } = view;
  const groups = [
    { tiles: draft.leave, least: count, most: count },
    { tiles: draft.heldSigns, least: 0, most: signs },
  ];
  const note = [t(["passNone", "passOne", "passTwo"][count]), signs ? t("passSigns") : ""].join(" ");
  const picked = await pickTiles({ title: t("passTitle"), note, done: t("pass"), groups });
  const draw = picked && (await chooseDraw(view, count));
  if (draw === null) return null;
  return { pass: true, exchange: picked[0], exchange_signs: picked[1], swaps: draft.swaps, draw };
}
