// The hint for a game at a real table: a form built from the hint's givens, in which cards are tapped.

import { ask } from "../api.js";
import { el } from "../dom.js";
import { t } from "../language.js";
import { drawAnswer } from "./answer.js";
import { drawCard } from "./card.js";
import { blame, button, control, forgive, keepingFocus, numberBox, seatName, tick, titleOf } from "./controls.js";
import { LAYOUTS } from "./layouts.js";

// These tune the solver, or say again what a simpler given says. Left out, it is your turn, and you are player 1.
const NOT_ASKED = [
  "fractions", "max_states", "on_table", "opener", "passes", "piles", "raises", "repeats", "samples", "seat", "seed",
  "stock", "to_move", "turns",
];

const holdsCards = ({ type }) => ["card", "cards", "hands"].includes(type);
const isBlank = (value) => value === null || value === undefined;

export class HintForm {
  /** `game` is described with its deck. `entries` is what was entered: by given, or by `given.SEAT`. */
  constructor(game, { options, entries }, work, onChange) {
    this.game = game;
    this.options = options;
    this.entries = { ...entries };
    this.work = work;
    this.onChange = onChange;
    this.layout = LAYOUTS[game.name];
    const players = options.players ?? game.options.find(({ name }) => name === "players").default;
    this.seats = Array.from({ length: players }, (_, seat) => seat);
    const givens = game.questions.find(({ name }) => name === "hint").given;
    const front = this.layout.asks.map((asked) => givens.find(({ name }) => name === asked));
    const rest = givens.filter((field) => !front.includes(field) && !NOT_ASKED.includes(field.name));
    this.fields = [...front, ...rest];
    this.slots = this.fields.filter(holdsCards).flatMap((field) => this.#slotsOf(field));
    this.open = this.slots[0];
    this.answer = el("div", { role: "status" });
    this.element = el(
      "div",
      { class: "cards-form" },
      el("div", { class: "card" }, front.map((field) => this.#control(field))),
      rest.length > 0 && el(
        "details",
        { class: "card", open: rest.some((field) => !isBlank(this.#valueOf(field))) },
        el("summary", {}, t("cardsMore")),
        rest.map((field) => this.#control(field)),
      ),
      el(
        "div",
        { class: "dock" },
        el("p", { class: "error card", role: "alert" }),
        this.answer,
        el(
          "div",
          { class: "buttons" },
          button(t("cardsClear"), () => onChange({}, { afresh: true }), { id: "cards-clear" }),
          button(t("cardsHint"), () => this.#ask(), { id: "cards-hint", class: "primary" }),
        ),
      ),
    );
    this.#paintSlots();
  }

  #nameOf(seat) {
    return this.layout.anySeat ? t(seat ? "cardsPlayer" : "cardsStarter", { number: seat + 1 }) : seatName(seat);
  }

  /** A slot is a place for cards: a whole given, or one seat's part of it. */
  #slotsOf(field) {
    const single = field.type === (field.per_seat ? "cards" : "card");
    const slot = (key, title) => ({ field, key, title, single, element: el("div", { "data-slot": key }) });
    if (!field.per_seat) return [slot(field.name, titleOf(field))];
    return this.seats.map((seat) => slot(`${field.name}.${seat}`, this.#nameOf(seat)));
  }

  /** A card that was entered under other variants may have left the deck since. */
  #cardsIn({ key }) {
    return [this.entries[key]].flat().filter((card) => this.game.deck.includes(card));
  }

  #control(field) {
    const { name } = field;
    const group = (children, titled = true) =>
      el("fieldset", { "data-field": name }, titled && el("legend", {}, titleOf(field)), children);
    if (holdsCards(field)) {
      return group(this.slots.filter((slot) => slot.field === field).map((slot) => slot.element), field.per_seat);
    }
    if (field.type !== "counts") return control(field, this.entries[name], (value) => this.#enter({ [name]: value }));
    return group(this.seats.map((seat) => {
      const key = `${name}.${seat}`;
      const enter = (value) => this.#enter({ [key]: value });
      // Counts that are not one for each seat are a list of seats.
      if (!field.per_seat) return seat > 0 && tick(seatName(seat), this.entries[key], enter);
      return numberBox(seatName(seat), field, this.entries[key], enter);
    }));
  }

  #paintSlots() {
    keepingFocus(this.element, () => {
      for (const slot of this.slots) {
        const cards = this.#cardsIn(slot);
        const opener = el(
          "button",
          { class: "slot-head", "data-key": slot.key, "aria-expanded": String(slot === this.open) },
          el("span", {}, slot.title),
          el("span", { class: "held" }, cards.length ? cards.map((card) => drawCard(card)) : el("i", {}, "+")),
        );
        opener.onclick = () => this.#openSlot(slot === this.open ? null : slot, slot);
        slot.element.replaceChildren(opener, ...(slot === this.open ? [this.#deck(slot)] : []));
      }
    });
  }

  #openSlot(slot, focused) {
    this.open = slot;
    this.answer.replaceChildren(); // It would cover the deck.
    this.#paintSlots();
    focused.element.firstChild.focus({ preventScroll: true });
    focused.element.scrollIntoView({ block: "nearest" });
  }

  /** The slots that cannot hold a card along with this one. */
  #rivalsOf(slot) {
    const clash = ({ field }) => field === slot.field || !(field.repeats || slot.field.repeats);
    return this.slots.filter((other) => other !== slot && clash(other));
  }

  #deck(slot) {
    const elsewhere = this.#rivalsOf(slot).flatMap((other) => this.#cardsIn(other));
    const cards = this.game.deck.map((card) => drawCard(card, {
      onclick: () => this.#tap(slot, card),
      "aria-pressed": String(this.#cardsIn(slot).includes(card)),
      "data-key": `deck-${card}`,
      "data-repeats": true,
      "data-dim": elsewhere.includes(card),
    }));
    return el("div", { class: "deck", role: "group", "aria-label": t("cardsDeck") }, cards);
  }

  #tap(slot, card) {
    const without = (other) => this.#cardsIn(other).filter((held) => held !== card);
    const adds = !this.#cardsIn(slot).includes(card);
    const moved = this.#rivalsOf(slot).filter((other) => adds && this.#cardsIn(other).includes(card));
    this.#enter({
      ...Object.fromEntries(moved.map((other) => [other.key, without(other)])),
      [slot.key]: adds ? [...(slot.single ? [] : without(slot)), card] : without(slot),
    });
    if (!adds || !slot.single) return this.#paintSlots();
    const next = this.slots[this.slots.indexOf(slot) + 1];
    const goesOn = next && this.layout.asks.includes(next.field.name);
    this.#openSlot(goesOn ? next : null, goesOn ? next : slot);
  }

  #enter(entries) {
    this.work.cancel();
    this.onChange(Object.assign(this.entries, entries));
    this.answer.replaceChildren();
    forgive(this.element);
  }

  /** The given as `dingo` takes it, or null if nothing was entered for it. */
  #valueOf(field) {
    const { name, type, per_seat: perSeat, required } = field;
    let parts = this.seats.map((seat) => this.entries[`${name}.${seat}`] ?? null);
    if (holdsCards(field)) {
      const slots = this.slots.filter((slot) => slot.field === field);
      parts = slots.map((slot) => (slot.single ? (this.#cardsIn(slot)[0] ?? null) : this.#cardsIn(slot)));
      if (type === "hands" && required) return parts;
    } else if (type !== "counts") {
      return this.entries[name] ?? null;
    } else if (!perSeat) {
      return parts.some(Boolean) ? this.seats.filter((seat) => parts[seat]) : null;
    }
    if (parts.flat().every(isBlank)) return null;
    return perSeat ? parts : parts[0];
  }

  /** What is plainly missing, as a fault. */
  #gap(given) {
    for (const field of this.fields) {
      const value = given[field.name];
      const fault = (key) => ({ field: `given.${field.name}`, message: t(key) });
      if (isBlank(value) && field.required) return fault("cardsNoCards");
      if (field.per_seat && value?.some(isBlank)) return fault("cardsEachPlayer");
    }
    return null;
  }

  #ask() {
    const given = Object.fromEntries(this.fields.map((field) => [field.name, this.#valueOf(field)]));
    const fields = [...this.fields, ...this.game.options];
    const refuse = (fault) => {
      // The server says which given it lacks in the words of the command line.
      const worded = /\(--/.test(fault.message) ? { field: fault.field, message: t("cardsNoCards") } : fault;
      this.element.querySelector(".error").textContent = blame(this.element, worded, fields);
    };
    forgive(this.element);
    const gap = this.#gap(given);
    if (gap) return refuse(gap);
    this.work.run(async (signal) => {
      const options = { ...this.options, players: this.seats.length };
      const reply = await ask("dingo", { game: this.game.name, question: "hint", options, given }, signal);
      this.open = null;
      this.#paintSlots();
      this.answer.replaceChildren(drawAnswer(reply, { fields }));
    }, refuse);
  }
}
