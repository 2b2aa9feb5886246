"""The web page's card games: hints for a real table, and matches against bots."""

import re

from playwright.sync_api import expect

from calcula.solver.dingo import GAMES, Match, ask

PHONE = {"device": "phone", "width": 360, "height": 640}


def at(**cards):
    return {"mode": "cards", "cards": {"pace": "slow", **cards}}


def in_match(match):
    return at(screen="match", game=match.game, match=match.to_dict())


def reopen(user, stored):
    user.page.evaluate("cards => localStorage['calcula.1.cards'] = JSON.stringify(cards)", stored["cards"])
    user.reload()


def holds_events(user):
    """Until the next reload, an event stays on show until Next is pressed."""
    user.page.evaluate(
        "() => { const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms > 1000 ? 1e6 : ms) }"
    )


def reads(user, *texts):
    for text in texts:
        user.sees("#cards-event", text)
        user.press(".story button")


def saved_match(user):
    return Match.from_dict(user.saved("cards")["match"])


def tap(user, where, *cards):
    user.press(*[f'{where} [data-card="{card}"]' for card in cards])


def sees_cards(user, where, cards):
    expect(user[f"{where} [data-card]"]).to_have_text([str(card) for card in cards])


def first_match(game, fits, options=None):
    """The first match, played by easy bots, in which player 1 comes to a turn that fits."""
    for seed in range(100):
        match = Match(game, options, seed)
        while not match.over:
            if match.to_move == 0 and fits(match):
                return match
            match.play(match.bot_action("easy"))
    raise AssertionError(f"no such turn in {game}")


def test_a_hint_for_a_real_table_names_its_controls_and_survives_a_reload(visit):
    user = visit(stored=at(), locale="fr-FR", **PHONE)
    expect(user[".game-list button"]).to_have_count(len(GAMES))
    user.finds_it_usable()
    user.press('[data-game="rummy"]', "#cards summary")
    user['[data-field="max_card"] input'].fill("99")
    user.press("#cards-to-hint")
    user.sees("#cards .error", re.compile("^«.Plus grande carte.» .*31"))
    expect(user['[data-field="max_card"] input']).to_be_focused()
    user.finds_it_usable()
    user['[data-field="max_card"] input'].fill("")
    user.press("#cards-to-hint", "#cards-hint")
    user.sees("#cards .error", "Votre main")
    tap(user, ".deck", 2, 5)
    user.press("#cards-hint")
    user.sees("#cards .error", re.compile("^«.Votre main.» .*2"))
    tap(user, ".deck", 9, 18, 4)
    user.press('[data-key="top"]')
    tap(user, ".deck", 4)  # It moves from the hand.
    user.reload()
    sees_cards(user, '[data-key="hand"]', [2, 5, 9, 18])
    user.finds_it_usable()
    user.press("#cards-hint")
    hint = ask("rummy", "hint", given={"hand": [2, 5, 9, 18], "top": 4})
    expect(user[".headline"]).to_have_text(hint.render("fr").splitlines()[0])
    expect(user[".headline"]).to_be_in_viewport(ratio=1)
    user.press("#cards-rules")
    user.sees("#cards dialog", "défausse")
    user.finds_it_usable()


def test_every_game_gives_a_hint_and_deals_a_match(visit):
    user = visit(stored=at())
    needed = {"blackjack": [4], "rummy": [2, 5, 9, 18], "poker": range(7), "countdown": range(11)}
    needed |= {"mistigri-add": range(9), "mistigri-sub": range(9), "cuckoo": [3, 4]}
    for game in GAMES:
        user.press(f'.game-list [data-game="{game}"]', "#cards-to-hint")
        expect(user[".deck"]).to_be_visible()
        for card in needed.get(game, []):
            user[f'.deck [data-card="{card}"]'].dispatch_event("click")
        user.press("#cards-hint")
        expect(user[".headline"]).not_to_be_empty()
        assert not re.search(r"--|_|seed|sample", user[".cards-form"].inner_text()), game
        user.press("#cards-back", "#cards-deal")
        expect(user[".cards-match .seat"]).to_have_count(2)
        dealt = saved_match(user)
        assert dealt.game == game
        user.press("#cards-back")
        expect(user["#cards-deal"]).to_be_visible()
        expect(user["#cards-resume"]).to_have_count(int(not dealt.over))  # Rami may be dealt.
        user.press("#cards-back")


def test_memory_shows_a_card_only_while_it_is_face_up(visit):
    match = first_match("memory", lambda match: len(match.history) == 4 and not match.view()["gone"])
    user = visit(stored=in_match(match), **PHONE)
    expect(user[".grid button"]).to_have_count(16)
    expect(user[".grid button"].last).to_be_in_viewport(ratio=1)
    expect(user["#cards [data-card]"]).to_have_count(0)
    expect(user["#cards-event"]).to_be_empty()
    user.press('[aria-label="Flip [3]"]')
    match.play(2)
    user.sees("#cards-event", f"it is {match.view()['first']}.")
    user.reload()
    sees_cards(user, ".grid", [match.view()["first"]])
    user.finds_it_usable()
    holds_events(user)
    user.press('[data-key="hint"]', "[data-advised]")
    expect(user[".grid [data-card]"]).to_have_count(2)
    reads(user, "Player 1 turns over", "pair")
    for shown in (1, 2):
        user.sees("#cards-event", "Player 2 turns over")
        expect(user[".grid [data-card]"]).to_have_count(shown)
        user.press(".story button")
    reads(user, "pair")
    user.sees("#cards-prompt", "Tap a card")
    expect(user["#cards [data-card]"]).to_have_count(0)
    expect(user[".grid button"].first).to_be_focused()
    assert saved_match(user).history[5] == match.bot_action("best")


def test_stakes_swaps_pairs_and_the_value_of_c_are_chosen_by_tapping(visit):
    def plays(match, action):
        user.sees("#cards-event", match.act(action, 0)[0]["text"])
        assert saved_match(user).history == match.history

    def sits_at(match):
        reopen(user, in_match(match))
        holds_events(user)

    match = Match("poker", seed=3)
    user = visit(stored=in_match(match), **PHONE)
    sees_cards(user, "#cards", match.view()["hand"])
    user.finds_it_usable()
    holds_events(user)
    user.button("Raise to 4")
    plays(match, 4)

    match = first_match("poker", lambda match: match.view()["phase"] == "swapping")
    sits_at(match)
    hand = match.view()["hand"]
    tap(user, ".hand", *hand[:3])  # A third card replaces the first.
    user.button(f"Swap {hand[1]}, {hand[2]}")
    plays(match, tuple(hand[1:3]))
    reads(user, "Player 1 swaps", "Player 2 swaps")
    user.sees("#cards-event", "Player 1 shows")
    expect(user[".seats [data-card]"]).to_have_count(0)
    user.press(".story button")
    expect(user[".seats [data-card]"]).to_have_count(7)

    match = first_match("countdown", lambda match: ("C", 13) in match.actions and not match.history)
    sits_at(match)
    tap(user, ".hand", "C")
    user.finds_it_usable()
    user.press('.numbers button:text-is("13")')
    plays(match, ("C", 13))

    match = first_match("mistigri-add", lambda match: match.view()["drawn"] and "M" in match.view()["hand"])
    sits_at(match)
    low, high = match.actions[0]
    tap(user, ".hand", "M", low)
    user.sees(".own", "Not a pair")
    tap(user, ".hand", high)
    user.button(f"Lay {high} + {low}")
    plays(match, (low, high))


def test_a_battle_is_skipped_to_its_end_and_a_damaged_match_is_reported(visit):
    match = Match("battle-add", seed=3)
    user = visit(stored=in_match(match))
    holds_events(user)
    user.button("Lay a card")
    sees_cards(user, ".middle", [match.act("lay")[0]["data"]["card"]])
    user.button("Skip to the end")
    while not match.over:
        match.play("lay")
    user.sees(".verdict", {(0,): "You win!", (1,): "Player 2 wins."}[match.winners])
    assert saved_match(user).history == match.history
    assert sum("dingo_act" in url for url in user.requests) < 5
    user.finds_it_usable()
    user.button("Play again")
    user.sees("#cards-prompt", "Your turn")
    assert saved_match(user).history == ()
    reopen(user, at(screen="match", match=match.to_dict() | {"history": ["cheat"]}))
    user.sees("#toast", "cannot be opened")
    expect(user[".game-list button"]).to_have_count(len(GAMES))
