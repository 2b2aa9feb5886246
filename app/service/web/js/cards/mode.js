// Cards: choose one of the CalculoDingo games, then get a hint for a real table, or play it against bots.

import { ask, Latest } from "../api.js";
import { show } from "../dialog.js";
import { $, el, toast } from "../dom.js";
import { lang, t } from "../language.js";
import { load, save } from "../store.js";
import { blame, button, forgive, typeset, YOU } from "./controls.js";
import { HintForm } from "./hint-form.js";
import { LAYOUTS } from "./layouts.js";
import { CardMatch } from "./match.js";
import { BOTS, gameList, PACES, setupForm, titleIn } from "./setup.js";

const FRESH = {
  screen: "games", // Or "setup", "hint" or "match".
  game: null,
  options: {},
  entries: {}, // Of the hint's form.
  bot: "easy",
  pace: "steady",
  match: null,
};

export class CardsMode {
  hasBoard = false;
  #active = false;
  #state = load("cards", FRESH);
  #games = {}; // By language, then by name.
  #work = new Latest();

  constructor() {
    const state = this.#state;
    const isGame = (name) => Object.hasOwn(LAYOUTS, name);
    this.#state = {
      ...state,
      options: { ...state.options },
      game: isGame(state.game) ? state.game : null,
      match: isGame(state.match?.game) ? state.match : null,
      bot: BOTS.includes(state.bot) ? state.bot : FRESH.bot,
      pace: Object.hasOwn(PACES, state.pace) ? state.pace : FRESH.pace,
    };
  }

  get active() {
    return this.#active;
  }

  /** The bots wait while another mode is showing. */
  set active(active) {
    this.#active = active;
    if (!active) this.#work.cancel();
  }

  refresh() {
    this.#paint();
  }

  #change(changes) {
    save("cards", (this.#state = { ...this.#state, ...changes }));
  }

  #go(screen, changes = {}, news = []) {
    this.#change({ screen, ...changes });
    this.#paint({ news, moved: true });
  }

  #run = (work) => this.#work.run(work, (refusal) => {
    // What was stored cannot be opened. It is kept until something replaces it.
    toast(t("cardsDamaged", { text: refusal.message }));
    this.#state = { ...this.#state, screen: "games" };
    if (this.#games[lang]) this.#paint();
  });

  #paint({ news = [], moved = false } = {}) {
    this.#run(async (signal) => {
      if (!this.#games[lang]) {
        const { games } = await ask("dingo_describe", {}, signal);
        this.#games[lang] = Object.fromEntries(games.map((game) => [game.name, game]));
      }
      const { screen, game, options, match } = this.#state;
      if (screen === "match" && match) this.#showMatch(news);
      else if (screen === "hint" && game) this.#showHint(await ask("dingo_describe", { game, options }, signal));
      else if (screen === "setup" && game) this.#showSetup();
      else this.#showGames();
      if (!moved) return;
      $("cards").scrollTop = 0;
      // A match gives the focus to its first move.
      if (screen !== "match") $("cards").querySelector("h2").focus({ preventScroll: true });
    });
  }

  #show(heading, content) {
    $("cards").replaceChildren(el("div", { class: "cards-screen" }, el("header", {}, heading), content));
  }

  #heading(game, back, tool) {
    const arrow = button("‹", back, { id: "cards-back", "aria-label": t("cardsBack") });
    return [arrow, titleIn("h2", game, { tabindex: -1 }), tool];
  }

  #rulesButton(game) {
    const close = el("footer", {}, el("button", { class: "primary" }, t("close")));
    const rules = [el("p", {}, typeset(game.rules)), el("p", { class: "fine" }, t("cardsStandard"))];
    const form = el("form", { method: "dialog" }, titleIn("h2", game), rules, close);
    const dialog = el("dialog", { "aria-label": t("cardsRules") }, form);
    return el("div", {}, button(t("cardsRules"), () => show(dialog), { id: "cards-rules", class: "small" }), dialog);
  }

  #resumeButton() {
    const title = this.#games[lang][this.#state.match.game].french;
    return button(t("cardsResume"), () => this.#go("match"), { id: "cards-resume", class: "small accent", title });
  }

  #showGames() {
    const pick = (game) => this.#go("setup", game === this.#state.game ? {} : { game, options: {}, entries: {} });
    const heading = [el("h2", { tabindex: -1 }, t("cardsChoose")), this.#state.match && this.#resumeButton()];
    this.#show(heading, gameList(Object.values(this.#games[lang]), pick));
  }

  #showSetup() {
    const { game: name, match } = this.#state;
    const game = this.#games[lang][name];
    const trying = (work) => (form) => {
      forgive(form);
      this.#work.run((signal) => work({ game: name, options: this.#state.options }, signal), (refusal) => {
        form.querySelector(".error").textContent = blame(form, refusal, game.options);
      });
    };
    const form = setupForm(game, this.#state, {
      change: (changes) => this.#change(changes),
      onPlay: trying((setup, signal) => this.#deal(setup, signal)),
      onHint: trying(async (setup, signal) => {
        await ask("dingo_describe", setup, signal);
        this.#go("hint");
      }),
      replaced: match && this.#games[lang][match.game],
    });
    this.#show(this.#heading(game, () => this.#go("games"), match?.game === name && this.#resumeButton()), form);
  }

  #showHint(game) {
    const form = new HintForm(game, this.#state, this.#work, (entries, { afresh = false } = {}) => {
      if (afresh) this.#go("hint", { entries });
      else this.#change({ entries });
    });
    this.#show(this.#heading(game, () => this.#go("setup"), this.#rulesButton(game)), form.element);
  }

  async #deal({ game, options }, signal) {
    const { match, events } = await ask("dingo_new", { game, options, player: YOU }, signal);
    this.#go("match", { match }, events);
  }

  #showMatch(news) {
    const { match, bot, pace } = this.#state;
    const game = this.#games[lang][match.game];
    const playing = new CardMatch({
      match,
      bot,
      pace: PACES[pace],
      run: this.#run,
      keep: (kept) => this.#change({ match: kept }),
      again: () => this.#run((signal) => this.#deal(match, signal)),
    });
    const before = match.game === this.#state.game ? "setup" : "games";
    const leave = () => this.#go(before, playing.isOver ? { match: null } : {});
    this.#show(this.#heading(game, leave, this.#rulesButton(game)), playing.element);
    playing.start(news);
  }
}
