// Prints a sheet of exercises from the page itself.

import { $, el } from "../dom.js";

/**
 * `html` is a whole page, from the operation `exercises`. The Content-Security-Policy bans the styles in its
 * markup, in a frame too, so they are taken out before it is parsed, and set from here. A shadow root keeps them
 * apart from the page's own. The sheet stays until the next, since a phone prints after `print` has returned.
 */
export function printSheet(html) {
  const [element, css] = html.match(/<style>(.*?)<\/style>/s);
  const markup = html.replace(element, "").replaceAll(' style="', ' data-style="');
  const root = document.adoptNode(new DOMParser().parseFromString(markup, "text/html").documentElement);
  for (const styled of [root, ...root.querySelectorAll("[data-style]")]) {
    /** @type {HTMLElement} */ (styled).style.cssText = styled.getAttribute("data-style");
  }
  const styles = new CSSStyleSheet();
  styles.replaceSync(css);
  const host = el("div", { id: "exercise-paper", "data-only": "exercises" });
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [styles];
  shadow.append(root);
  $("exercise-paper")?.remove();
  document.body.append(host);
  window.print();
}
