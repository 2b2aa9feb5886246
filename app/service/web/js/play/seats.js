// Who sits where. A seat is a person, { name, skill }, or a bot, { bot }. A name may be empty.

import { said, t } from "../language.js";
import { info } from "../rules.js";
import { EVERY_MOVE } from "../skill.js";

const FIRST_BOT = "medium";

export const botName = (bot) => (bot in info.labels.bots ? said(info.labels.bots[bot].title) : bot);

/** The skill that suits someone who plays against this bot. */
export const skillAgainst = (bot) => info.labels.bots[bot]?.skill ?? EVERY_MOVE;

export const peopleOf = (seats) => [...seats.keys()].filter((seat) => !seats[seat].bot);

/** The seats of a first visit, or those of release 0.1.0, which stored one `seat` and its opponent `bot`. */
export function seatsFrom({ game, seat = 0, bot = FIRST_BOT }) {
  const person = { name: "", skill: game ? EVERY_MOVE : skillAgainst(bot) };
  return Array.from({ length: game?.players ?? 2 }, (_, index) => (index === seat ? person : { bot }));
}

/** Whether the page calls this seat "you": it is the only person, and gave no name. */
export const isYou = (seats, seat) => !seats[seat].bot && !seats[seat].name && peopleOf(seats).length === 1;

/** By seat, and all different. */
export function namesOf(seats) {
  const names = seats.map(({ bot, name }, seat) => {
    if (bot) return botName(bot);
    return isYou(seats, seat) ? t("you") : name || t("playSeat", { number: seat + 1 });
  });
  const isShared = (name) => names.indexOf(name) !== names.lastIndexOf(name);
  return names.map((name, seat) => (isShared(name) ? `${name} (${seat + 1})` : name));
}
