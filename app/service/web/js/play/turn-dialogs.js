// The choices that end a turn: what a pass gives back, and what to draw from an open bag.

import { t } from "../language.js";
import { pickTiles } from "../picker.js";

const EXCHANGE = 2;

/** Resolves to the tiles to draw, to "" if the bag decides, or to null if the player backs out. */
export async function chooseDraw(draft, count) {
  if (!draft.rules.open_bag) return "";
  const { bag } = draft;
  const most = Math.min(count, bag.length);
  if (!most) return "";
  const groups = [{ tiles: bag, least: 0, most, piled: true }];
  const picked = await pickTiles({ title: t("drawTitle"), note: t("drawNote"), done: t("draw"), groups });
  return picked && picked[0];
}

/** Resolves to a pass, or to null. */
export async function choosePass(draft, bagSize) {
  const count = Math.min(EXCHANGE, bagSize, draft.leave.length);
  const groups = [
    { tiles: draft.leave, least: count, most: count },
    { tiles: draft.heldSigns, least: 0, most: Math.min(EXCHANGE, draft.heldSigns.length) },
  ];
  const note = [t(["passNone", "passOne", "passTwo"][count]), groups[1].most ? t("passSigns") : ""].join(" ");
  const picked = await pickTiles({ title: t("passTitle"), note, done: t("pass"), groups });
  const draw = picked && (await chooseDraw(draft, count));
  if (draw === null) return null;
  return { pass: true, exchange: picked[0], exchange_signs: picked[1], swaps: draft.swaps, draw };
}
