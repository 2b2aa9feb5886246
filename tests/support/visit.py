"""Someone at the web page."""

import json
import re

from playwright.sync_api import expect

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True},
}
GLYPHS = str.maketrans("x-:?", "\N{MULTIPLICATION SIGN}\N{MINUS SIGN}\N{DIVISION SIGN}\N{BLACK DIAMOND}")


class Visit:
    """With a `game`, the page finds it saved from an earlier visit."""

    def __init__(self, browser, url, device="desktop", locale="en-GB", game=None, **size):
        stored = [] if game is None else [{"game": game.to_dict(), "bot": "greedy"}]
        entries = [{"name": "calcula.1.play", "value": json.dumps(state)} for state in stored]
        context = browser.new_context(
            **DEVICES[device] | ({"viewport": size} if size else {}),
            locale=locale,
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
            storage_state={
                "origins": [{"origin": url.partition("/#")[0].rstrip("/"), "localStorage": entries}]
            },
        )
        context.set_default_timeout(15_000)
        self.touch = device == "phone"
        self.page = context.new_page()
        self.faults, self.requests = [], []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._log)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.keys = self.page.keyboard
        expect(self["#rack > *"].first).to_be_visible()

    def _log(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, *selectors):
        for selector in selectors:
            self[selector].first.tap() if self.touch else self[selector].first.click()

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
        expect(self["#rack > *"].first).to_be_visible()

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
