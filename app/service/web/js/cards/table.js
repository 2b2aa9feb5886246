// Draws the seats and the middle of the table, as a game's layout reads them from a view.

import { el } from "../dom.js";
import { t } from "../language.js";
import { drawCard } from "./card.js";
import { seatName } from "./controls.js";

/** `offer` gives the attributes of a control that plays an action, or nothing if the action is not legal. */
function drawSpot(spot, offer) {
  if (!spot) return el("span", { class: "playing-card gap" });
  const { card, action, ...marks } = spot;
  return drawCard(card, { ...marks, ...offer(action) });
}

/** `hand` holds cards that are already drawn, in place of the seat's spots. */
export function drawSeat(layout, view, seat, offer, { hand = null, speaker = null }) {
  const { spots = [], notes = [] } = layout.seat(view, seat);
  const cards = hand ?? spots.map((spot) => drawSpot(spot, offer));
  const standing = view.winners.includes(seat) ? t("cardsWinner") : view.out.includes(seat) && t("cardsOut");
  const facts = [...notes, standing].filter(Boolean).map((note) => el("span", {}, note));
  return el(
    "div",
    { class: "seat", "data-seat": seat, "aria-current": seat === (speaker ?? view.to_move) && "true" },
    el("p", {}, el("strong", {}, seatName(seat)), facts),
    cards.length > 0 && el("div", { class: hand ? "spread hand" : "spread" }, cards),
  );
}

export function drawMiddle(layout, view, offer) {
  return (layout.middle?.(view) ?? []).map(({ title, figure, spots, grid, small }) => {
    const content = spots
      ? el("div", { class: grid ? "grid" : "spread" }, (spots.length ? spots : [null]).map((s) => drawSpot(s, offer)))
      : el("p", { class: "figure" }, figure);
    if (grid) {
      const columns = Math.ceil(Math.sqrt(spots.length));
      content.style.setProperty("--columns", columns);
      content.style.setProperty("--rows", Math.ceil(spots.length / columns));
    }
    return el("div", { class: small ? "zone lesser" : "zone" }, title && el("h3", {}, title), content);
  });
}
