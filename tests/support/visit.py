"""Someone at the web page."""

import json
import re
from pathlib import Path
from time import monotonic
from urllib.parse import urljoin

from paths import ROOT
from playwright.sync_api import expect

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True},
}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
GLYPHS = str.maketrans("x-:?", "\N{MULTIPLICATION SIGN}\N{MINUS SIGN}\N{DIVISION SIGN}\N{BLACK DIAMOND}")


class Visit:
    """The page finds a `game` from an earlier visit, and anything `stored`, such as {"mode": "cards"}."""

    def __init__(
        self, browser, url, device="desktop", locale="en-GB", game=None, stored=None, waits=True, **size
    ):
        stored = (stored or {}) | (
            {} if game is None else {"play": {"game": game.to_dict(), "bot": "greedy"}}
        )
        entries = [
            {"name": f"calcula.1.{name}", "value": json.dumps(state)} for name, state in stored.items()
        ]
        context = browser.new_context(
            **DEVICES[device] | ({"viewport": size} if size else {}),
            locale=locale,
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
            storage_state={"origins": [{"origin": urljoin(url, "/").rstrip("/"), "localStorage": entries}]},
        )
        context.set_default_timeout(15_000)
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        self._home = urljoin(url, ".")
        self.touch, self._next_tap = device == "phone", 0
        self.page = context.new_page()
        self.faults, self.requests = [], []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._log)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.keys = self.page.keyboard
        if waits:
            self.awaits_start()

    def awaits_start(self):
        self.page.wait_for_selector("body[data-mode]")
        if self["body"].get_attribute("data-mode") in ("play", "solve"):
            self.page.wait_for_selector("#rack > *, dialog[open]", state="attached")

    def _log(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def requests_elsewhere(self):
        return [url for url in self.requests if not url.startswith((self._home, "blob:"))]

    def awaits_replies(self):
        self.page.evaluate("repliesAreIn()")

    def amends(self, op, **changes):
        """From now on, the page's queries of this operation have these fields changed."""
        self.page.evaluate(
            "([op, changes]) => intercept(op, query => ({...(window.asked = query), ...changes}))",
            [op, changes],
        )

    def holds(self, op):
        """The page's next query of this operation goes no further until it is released."""
        self.page.evaluate(
            """op => intercept(op, async query => ({
                ...(window.asked = query), ...await new Promise(release => Object.assign(window, {release}))
            }))""",
            op,
        )

    def last_query(self):
        """Of those that are amended or held. It waits for one."""
        return self.page.evaluate(
            "async () => { while (!window.asked) await new Promise(requestAnimationFrame); return asked }"
        )

    def releases(self, **changes):
        self.page.evaluate("changes => release(changes)", changes)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, *selectors):
        for selector in selectors:
            self._tap(selector) if self.touch else self[selector].first.click()

    def _tap(self, selector):
        """The page takes a tap straight after one on a button for the second half of a double tap."""
        self.page.wait_for_timeout(1000 * max(0, self._next_tap - monotonic()))
        self[selector].first.tap()
        self._next_tap = 0 if re.search("data-symbol|#square-", selector) else monotonic() + 0.5

    def button(self, *names):
        self.press(*[f'role=button[name="{name}"]' for name in names])

    def square(self, name):
        self.press(f"#square-{name}")

    def tiles(self, symbols):
        """Press tiles of the tray, where the keys come before the rack that they fill."""
        for symbol in symbols:
            key = f'#keys [data-symbol="{symbol}"]'
            self.press(key if self[key].count() else f'#rack [data-symbol="{symbol}"]')

    def reload(self):
        self.page.reload()
        self.awaits_start()

    def finds_it_usable(self):
        """axe-core finds no serious fault on the screen as it is, and nothing is wider than the window."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        faults = [
            (fault["id"], node["target"], node["failureSummary"])
            for fault in serious
            for node in fault["nodes"]
        ]
        assert not faults, faults
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it is too wide"

    def sees(self, selector, text):
        expect(self[selector]).to_contain_text(text)

    def sees_rack(self, tiles):
        expect(self["#rack .tile"]).to_have_text(list(tiles.translate(GLYPHS)))

    def sees_squares(self, selector, squares):
        """Exactly these squares match the selector."""
        cells = self[f"[data-square]{selector}"]
        expect(cells).to_have_count(len(squares))
        for square in squares:
            expect(cells.and_(self[f"#square-{square}"])).to_have_count(1)

    def sees_board(self, position):
        size = position.rules.size
        rows = [row.ljust(size, ".") for row in position.board + ("",) * (size - len(position.board))]
        wanted = "".join(rows).translate(GLYPHS)
        cells = self["[data-square]"]
        expect(cells).to_have_text([symbol.strip(".") for symbol in wanted])
        self.sees_squares(":has(.joker)", position.jokers)

    def saved(self, name):
        return json.loads(self.page.evaluate(f"localStorage['calcula.1.{name}']"))

    def awaits_turn(self, turns):
        expect(self["#history li"]).to_have_count(turns)
        expect(self["#status"]).not_to_have_class(re.compile("busy"))
