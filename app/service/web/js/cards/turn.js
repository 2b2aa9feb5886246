// The player's turn: offers the legal actions as cards to tap, as numbers, or as buttons.

import { el } from "../dom.js";
import { t } from "../language.js";
import { drawCard } from "./card.js";
import { button, capitalised } from "./controls.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Turn {
  picked = []; // Cards of the hand.
  advised = null;
  #onTable = new Set(); // The moves that a card on the table plays.

  /** From a reply of `dingo_view`. It offers nothing if that has no actions. */
  constructor({ actions = [], labels = [], cards = [] }, play, repaint) {
    this.moves = actions.map((action, n) => ({ action, label: capitalised(labels[n]), cards: cards[n] }));
    this.play = play;
    this.repaint = repaint;
    this.most = Math.max(0, ...cards.map((taken) => taken?.length ?? 0));
    // Unless each choice is of one card, the cards are picked first, and a button plays them.
    this.confirms = cards.some((taken) => taken && taken.length !== 1);
  }

  advise(action) {
    this.advised = this.moves.find((move) => same(move.action, action));
    const { cards } = this.advised;
    this.picked = cards && (this.confirms || this.#movesOf(cards[0]).length > 1) ? cards : [];
  }

  #movesOf(card) {
    return this.moves.filter(({ cards }) => cards?.includes(card));
  }

  #control(move, place) {
    return {
      onclick: () => this.play(move.action),
      "aria-label": move.label,
      "data-key": `${place}-${this.moves.indexOf(move)}`,
      "data-move": true,
      "data-advised": move === this.advised,
    };
  }

  /** The attributes of a card on the table that plays this action. */
  offer = (action) => {
    const move = this.moves.find((legal) => legal.action === action);
    if (!move) return {};
    this.#onTable.add(move);
    return this.#control(move, "table");
  };

  #pick(card) {
    const others = this.picked.filter((picked) => picked !== card);
    this.picked = this.picked.includes(card) ? others : [...others, card].slice(-this.most);
    this.repaint();
  }

  drawHand(hand) {
    return hand.map((card) => {
      const moves = this.#movesOf(card);
      if (!this.confirms && !moves.length) return drawCard(card, { "data-dim": this.most > 0 });
      if (!this.confirms && moves.length === 1) return drawCard(card, this.#control(moves[0], "hand"));
      return drawCard(card, {
        onclick: () => this.#pick(card),
        "aria-pressed": String(this.picked.includes(card)),
        "data-key": `pick-${card}`,
        "data-move": true,
        "data-repeats": true,
      });
    });
  }

  /** Whether a card must be tapped, since no button would do. Ask once the table is drawn. */
  get needsTap() {
    return this.most > 0 || [...this.#onTable].some(({ action }) => typeof action !== "string");
  }

  /** Whether the picked card can be played in several ways. */
  get wantsValue() {
    return !this.confirms && this.picked.length > 0;
  }

  /** The moves whose cards are just those that are picked. */
  get #matching() {
    const fits = (cards) => cards?.length === this.picked.length && cards.every((card) => this.picked.includes(card));
    return this.moves.filter(({ cards }) => fits(cards));
  }

  /** Moves that differ by a number alone: a stake, or the value of the picked card. */
  drawNumbers(title) {
    const bare = this.moves.filter((move) => Number.isInteger(move.action) && !move.cards && !this.#onTable.has(move));
    const moves = this.confirms ? [] : [...bare, ...this.#matching];
    const valueOf = ({ action }) => [action].flat().at(-1);
    const buttons = moves
      .sort((one, other) => valueOf(one) - valueOf(other))
      .map((move) => button(valueOf(move), null, this.#control(move, "number")));
    return moves.length > 0 && el("div", { class: "numbers" }, el("span", {}, t(title)), buttons);
  }

  drawButtons() {
    const named = this.moves.filter(({ action, cards }) => typeof action === "string" && !cards);
    const moves = [...named, ...(this.confirms ? this.#matching : [])];
    if (this.confirms && !moves.length) {
      return [el("p", { role: "status" }, this.picked.length === this.most && t("cardsNoMatch"))];
    }
    return moves.map((move) => button(move.label, null, { ...this.#control(move, "button"), class: "primary" }));
  }
}
