// How each game is shown. The rules, the legal actions and what a seat may see all come from the operations.
//
//   emblem    The cards that stand for the game in the list.
//   asks      The givens that the hint's form puts in front.
//   seat      From a view, one seat's `spots` and `notes`. A spot is a `card` (null if face down), with the `count`
//             of its pile and the `action` that a tap on it plays, if that is legal.
//   middle    The zones in the middle of the table: a `title`, with `spots` or a `figure`.
//   during    By type of event, how the table changes while it is told. Any other event shows the next view.
//   prompt    What to tell the player to tap.
//   numbers   The words before a row of numbers to choose from.
//   forgets   Past events are not left on show.
//   long      Choices matter little and the game may be long, so it can be skipped to its end.

import { t } from "../language.js";

const faceUp = (cards) => cards.map((card) => ({ card }));
const pile = (count, card = null, action = undefined) => (count ? [{ card, count, action }] : []);
const stays = () => ({});

const mistigri = {
  asks: ["hand", "drawn"],
  seat: (view, seat) => ({ spots: pile(view.sizes[seat]) }),
  middle: (view) => [{ title: t("cardsField_laid"), spots: faceUp(view.laid), small: true }],
  prompt: "cardsTapPair",
  long: true,
};

const memory = {
  emblem: [6, null],
  asks: ["seen", "first"],
  seat: (view, seat) => ({ notes: [t("cardsPairs", { count: view.pairs_won[seat] })] }),
  // The view remembers every card that was shown. Remembering is the player's job, so only these are drawn.
  middle({ places, gone, first, turned = [first] }) {
    const spot = (card, place) => ({ card: turned.includes(card) ? card : null, action: place, corner: place + 1 });
    return [{ grid: true, spots: places.map((card, place) => (gone.includes(card) ? null : spot(card, place))) }];
  },
  during: {
    show: (view, { data }) => ({ places: view.places.with(data.place, data.card), turned: [view.first, data.card] }),
    pair: stays,
    miss: stays,
  },
  prompt: "cardsTapPlace",
  forgets: true,
};

const blackjack = {
  emblem: [10, 11],
  asks: ["hidden", "up"],
  seat({ player, hidden, up, called, out }, seat) {
    const first = called || out.includes(seat) ? [] : [seat === player ? hidden : null];
    return { spots: faceUp([...first, ...up[seat]]) };
  },
  middle: (view) => [{ title: t("cardsField_target"), figure: view.options.target }],
  anySeat: true, // The hint lists the players from the one who drew first, who may not be you.
};

const battle = {
  asks: ["table"],
  seat: ({ piles, player }, seat) => ({ spots: pile(piles[seat].length, null, seat === player ? "lay" : undefined) }),
  middle: (view) => [{ title: t("cardsField_table"), spots: faceUp(view.table) }],
  during: {
    lay: ({ table, piles }, { player, data }) => ({
      table: [...table, data.card],
      piles: piles.with(player, piles[player].slice(1)),
    }),
    capture: stays,
  },
  long: true,
};

const rummy = {
  emblem: [2, 7],
  asks: ["hand", "top"],
  seat: () => ({ spots: [{ card: null }] }),
  middle: ({ stock, top }) => [
    { title: t("cardsStock"), spots: pile(stock.length, null, "draw") },
    { title: t("cardsDiscards"), spots: top === null ? [] : [{ card: top, action: "take" }] },
  ],
  prompt: "cardsTapDiscard",
};

const poker = {
  emblem: [25, "S"],
  asks: ["hand", "phase", "stakes"],
  seat: ({ over, shown, open = over ? shown : [], tokens, stakes, playing, out }, seat) => ({
    spots: faceUp(open[seat] ?? []),
    notes: [
      t("cardsTokens", { count: tokens[seat] - stakes[seat] }),
      playing[seat] ? t("cardsStake", { count: stakes[seat] }) : !over && !out.includes(seat) && t("cardsFolded"),
    ],
  }),
  middle: ({ over, stakes }) => (over ? [] : [{ title: t("cardsPot"), figure: stakes.reduce((a, b) => a + b) }]),
  // The action that ends a round also deals the next, whose cards must wait until this one has been told.
  during: {
    fold: ({ playing }, { player }) => ({ playing: playing.with(player, 0) }),
    swap: ({ hand }, { data: { cards = [], drawn = [] } }) => ({
      hand: [...hand.filter((card) => !cards.includes(card)), ...drawn],
    }),
    show: ({ tokens, open = tokens.map(() => []) }, { player, data }) => ({ open: open.with(player, data.cards) }),
    win_pot: stays,
    out: stays,
  },
  prompt: "cardsTapSwap",
  numbers: "cardsRaiseTo",
};

const countdown = {
  emblem: [19, "C"],
  asks: ["hand", "count"],
  seat: (view, seat) => ({ spots: pile(view.sizes[seat]) }),
  middle: (view) => [{ title: t("cardsField_count"), figure: view.count }],
  prompt: "cardsTapCard",
  numbers: "cardsWorth",
};

const pharaoh = {
  emblem: ["C", 15],
  asks: ["cards", "tokens"],
  seat: ({ cards, tokens }, seat) => ({
    spots: [{ card: cards[seat] ?? null }],
    notes: [t("cardsTokens", { count: tokens[seat] })],
  }),
  during: { deal: () => ({ cards: [] }), card: ({ cards }, { data }) => ({ cards: [...cards, data.card] }) },
  long: true,
};

const cuckoo = {
  emblem: [12, 13],
  asks: ["tops"],
  seat: ({ piles }, seat) => ({ spots: pile(piles[seat].length, piles[seat][0], seat) }),
  prompt: "cardsTapPile",
  long: true,
};

/** @type {Record<string, any>} */
export const LAYOUTS = {
  "mistigri-add": { ...mistigri, emblem: [7, "M"] },
  "mistigri-sub": { ...mistigri, emblem: ["M", 8] },
  memory,
  blackjack,
  "battle-add": { ...battle, emblem: [4, 31] },
  "battle-double": { ...battle, emblem: [9, 18] },
  "battle-run": { ...battle, emblem: [5, "Z"] },
  rummy,
  poker,
  countdown,
  pharaoh,
  cuckoo,
};
