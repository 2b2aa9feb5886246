// Building the page. Strings only ever become text nodes, so nobody's text is read as markup.

/** @type {(id: string) => any} */
export const $ = (id) => document.getElementById(id);

/** An element. Attributes named on... are listeners; those that are false or null are left out. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export const isShown = (element) => element.getClientRects().length > 0;

const FOCUSABLE = "button:enabled";

/** Replace an element's children, and keep the keyboard's place among them. */
export function refill(parent, children) {
  const place = [...parent.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
  parent.replaceChildren(...children.filter(Boolean));
  const stops = parent.querySelectorAll(FOCUSABLE);
  if (place >= 0) stops[Math.min(place, stops.length - 1)]?.focus({ preventScroll: true });
}

/** French puts a space before : ; ? and !, and within its quotation marks, where a line must not wrap. */
export const unbroken = (text) => text.replace(/ (?=[:;?!»])/g, "\u00a0").replaceAll("« ", "«\u00a0");

/** Set a text only if it differs, since a screen reader announces every change to a live region. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function label(element, text) {
  element.setAttribute("aria-label", text);
  element.title = text;
}

let newsTimer;

/** Good news, or word of a wait. An empty text clears it. */
export function tell(text) {
  say($("news"), text);
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => say($("news"), ""), 6000);
}

let toastTimer;

export function toast(text) {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 6000);
}
