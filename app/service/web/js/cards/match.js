// A match against bots: plays it through the operations, and tells its events one after the other.

import { ask } from "../api.js";
import { el, say } from "../dom.js";
import { t } from "../language.js";
import { drawAnswer } from "./answer.js";
import { drawCard } from "./card.js";
import { button, keepingFocus, seatName, typeset, YOU } from "./controls.js";
import { LAYOUTS } from "./layouts.js";
import { drawMiddle, drawSeat } from "./table.js";
import { Turn } from "./turn.js";

const RECALLED = 3; // Events: the two that are on show, and the end.
const STRIDE = 1000; // The most actions that one query plays, when skipping to the end.
const readingTime = (text) => 900 + 30 * text.length; // Milliseconds.

export class CardMatch {
  #seen; // The last reply of dingo_view.
  #view; // What is drawn, which lags behind while events are told.
  #turn;
  #story = [];
  #isTelling = false;
  #isSkipping = false;
  #hurry = () => {};

  /** `run` does some work in place of any other, `keep` stores the match, and `again` deals another. */
  constructor({ match, bot, pace, run, keep, again }) {
    this.match = match;
    this.bot = bot;
    this.pace = pace;
    this.run = run;
    this.keep = keep;
    this.again = again;
    this.layout = LAYOUTS[match.game];
    this.others = el("div", { class: "seats" });
    this.middle = el("div", { class: "middle" });
    this.earlier = el("p", { class: "earlier" });
    this.latest = el("p", { id: "cards-event", role: "status" });
    this.next = button("›", () => this.#hurry(), { "aria-label": t("cardsNext"), "data-repeats": true });
    this.story = el("div", { class: "story", tabindex: -1 }, el("div", {}, this.earlier, this.latest), this.next);
    this.answer = el("div", { role: "status" });
    this.prompt = el("p", { id: "cards-prompt", role: "status" });
    this.own = el("div", { class: "own" });
    const dock = el("div", { class: "dock" }, this.story, this.answer, this.prompt, this.own);
    this.element = el("div", { class: "cards-match", "data-game": match.game, hidden: true });
    this.element.append(this.others, this.middle, dock);
  }

  get isOver() {
    return Boolean(this.#seen?.view.over);
  }

  /** `news` holds the events of a deal that has just been made. */
  start(news = []) {
    this.run(async (signal) => {
      await this.#look(signal);
      this.#settle();
      if (news.length) this.#story = [];
      await this.#tell(news, signal);
      await this.#letBotsPlay(signal);
    });
  }

  async #look(signal) {
    this.#seen = await ask("dingo_view", { match: this.match, player: YOU, recall: RECALLED }, signal);
  }

  get #nextView() {
    return { ...this.#seen.view, out: this.#seen.out };
  }

  #settle() {
    this.#view = this.#nextView;
    // Where memory is the game, words must not keep in sight a card that is face down again.
    const kept = !this.layout.forgets ? RECALLED : Number(this.#view.first !== null);
    this.#story = kept ? this.#seen.events.filter(({ type }) => type !== "end").slice(-kept) : [];
  }

  async #act(action, signal, forced = 0) {
    const reply = await ask("dingo_act", { match: this.match, action, player: YOU, forced }, signal);
    this.keep((this.match = reply.match));
    await this.#look(signal);
    await this.#tell(this.#isSkipping ? [] : reply.events, signal);
  }

  async #tell(events, signal) {
    this.#isTelling = true;
    for (const event of events.filter(({ type }) => type !== "end")) {
      const change = this.layout.during?.[event.type]?.(this.#view, event);
      // The winner is named only once the last event has been told.
      this.#view = change ? { ...this.#view, ...change } : { ...this.#nextView, winners: [] };
      this.#story = this.layout.forgets ? [event] : [...this.#story.slice(-1), event];
      this.#offer({});
      // Nothing follows the last event before the player's turn, so it can be read at leisure.
      const staysInSight = !change || events.length === 1;
      if (event === events.at(-1) && staysInSight && this.#seen.actions) break;
      await new Promise((resolve) => {
        this.#hurry = () => resolve(null);
        setTimeout(resolve, this.pace * readingTime(event.text));
      });
      signal.throwIfAborted();
    }
    this.#isTelling = false;
    this.#settle();
  }

  async #letBotsPlay(signal) {
    while (!this.isOver && (this.#isSkipping || !this.#seen.actions)) {
      this.#offer({});
      const bot = this.#seen.actions ? "best" : this.bot;
      const { action } = await ask("dingo_bot", { match: this.match, bot }, signal);
      await this.#act(action, signal, this.#isSkipping ? STRIDE : 0);
    }
    this.#isSkipping = false;
    this.#offer(this.#seen);
  }

  #play(action) {
    this.#offer({});
    this.run(async (signal) => {
      await this.#act(action, signal);
      await this.#letBotsPlay(signal);
    });
  }

  /** Start or stop playing to the end, without a pause. */
  #skip() {
    this.#isSkipping = !this.#isSkipping;
    this.#offer({});
    this.start();
  }

  #hint() {
    this.run(async (signal) => {
      const { game, options } = this.match;
      const [reply, { action }] = await Promise.all([
        ask("dingo", { game, options, question: "hint", given: this.#seen.given }, signal),
        ask("dingo_bot", { match: this.match, bot: "best" }, signal),
      ]);
      this.#turn.advise(action);
      this.answer.replaceChildren(drawAnswer(reply, { brief: true }));
      this.#paint();
      this.element.querySelector("[data-advised]")?.scrollIntoView({ block: "nearest" });
    });
  }

  #offer(seen) {
    this.#turn = new Turn(seen, (action) => this.#play(action), () => this.#paint());
    this.answer.replaceChildren();
    this.#paint();
  }

  get #hasEnded() {
    return this.#view.over && !this.#isTelling;
  }

  #verdict() {
    const { winners } = this.#view;
    if (winners.includes(YOU)) return t(winners.length > 1 ? "cardsSharedWin" : "cardsYouWin");
    if (winners.length === 1) return t("cardsOtherWins", { name: seatName(winners[0]) });
    return this.#seen.events.at(-1).text;
  }

  #tools() {
    if (this.#hasEnded) {
      return [button(t("cardsAgain"), this.again, { class: "primary", "data-key": "again", "data-move": true })];
    }
    const maySkip = this.layout.long || this.#view.out.includes(YOU);
    return [
      this.#turn.moves.length > 0 && button(t("cardsHint"), () => this.#hint(), { class: "tool", "data-key": "hint" }),
      maySkip && button(t(this.#isSkipping ? "cardsStop" : "cardsSkip"), () => this.#skip(), {
        class: "tool",
        "data-key": "skip",
      }),
    ];
  }

  #paintTable() {
    const [layout, view, turn] = [this.layout, this.#view, this.#turn];
    const event = this.#story.at(-1);
    const speaker = this.#isTelling ? event?.player : null;
    const hand = view.hand?.length ? turn.drawHand(view.hand) : null;
    const seats = Array.from({ length: view.options.players }, (_, seat) =>
      drawSeat(layout, view, seat, turn.offer, { speaker, hand: seat === YOU ? hand : null }),
    );
    const [own] = seats.splice(YOU, 1);
    this.others.replaceChildren(...seats);
    this.middle.replaceChildren(...drawMiddle(layout, view, turn.offer));
    // A hand that another player lays down takes the middle of the table.
    if (event?.data.hand && event.player !== YOU) {
      this.middle.replaceChildren(el("div", { class: "spread" }, event.data.hand.map((card) => drawCard(card))));
    }
    const buttons = el("div", { class: "buttons" }, turn.drawButtons(), this.#tools());
    this.own.replaceChildren(...[own, turn.drawNumbers(layout.numbers), buttons].filter(Boolean));
  }

  #paint() {
    this.element.hidden = false;
    keepingFocus(this.element, () => this.#paintTable());
    say(this.earlier, this.#story.at(-2)?.text ?? "");
    say(this.latest, typeset(this.#story.at(-1)?.text ?? ""));
    this.next.disabled = !this.#isTelling;
    this.story.hidden = this.answer.childElementCount > 0 || this.#turn.wantsValue; // Both need its room.
    const call = this.#turn.needsTap ? this.layout.prompt : "cardsYourTurn";
    say(this.prompt, this.#hasEnded ? this.#verdict() : this.#turn.moves.length ? t(call) : "");
    this.prompt.classList.toggle("verdict", this.#hasEnded);
    // The control that was used is gone. The focus waits on the story, then goes to the next thing to do.
    const focused = document.activeElement;
    if ([document.body, this.story].includes(focused) || (focused === this.next && this.next.disabled)) {
      (this.element.querySelector("[data-move]") ?? this.story).focus({ preventScroll: true });
    }
  }
}
