"""All twelve games, played as a front-end would: through the operations, knowing none of the rules."""

import json
import pickle
from collections import defaultdict
from random import Random

import pytest
from exchanges import check_reply

from calcula import CalculaError, SearchControl
from calcula.operations import OPERATIONS, answer
from calcula.solver.dingo import GAMES, Match, choose, describe
from calcula.solver.dingo.match import MOST_REPEATS

# The booklet's basic decks are too small for four. Few tokens keep Poker short.
FOR_FOUR = {"blackjack": {"max_card": 19}, "battle-run": {"max_card": 20}}
SHORTER = {"poker": {"tokens": 3}}
TABLES = [
    pytest.param(
        game,
        {"players": players, **SHORTER.get(game, {}), **(FOR_FOUR.get(game, {}) if players == 4 else {})},
        id=f"{game}-{players}",
    )
    for game in GAMES
    for players in range(2, describe(game)["options"][0]["high"] + 1)
]
VARIANTS = [
    ("mistigri-add", {"players": 5, "max_card": 31, "zizanie": True}),
    ("mistigri-sub", {"players": 3, "discard": "all"}),
    ("memory", {"players": 4, "max_card": 23, "zizanie": True, "replay": True}),
    ("blackjack", {"max_card": 31}),
    ("battle-add", {"max_terms": 4}),
    ("battle-double", {"factor": 3}),
    ("battle-run", {"players": 4, "min_card": 0, "max_card": 31, "run_length": 3}),
    ("rummy", {"variant": "easy", "players": 4}),
    ("rummy", {"variant": "hard", "players": 4}),
    ("poker", {"tokens": 30}),
    ("countdown", {"variant": "hard"}),
    ("countdown", {"variant": "hard", "players": 6}),
    ("cuckoo", {"players": 4, "min_card": 0, "max_card": 31}),
    ("cuckoo", {"players": 3, "target": "first"}),
]


def ask(op, **fields):
    reply = json.loads(json.dumps(answer(json.loads(json.dumps({"op": op, **fields})))))
    assert "error" not in reply, reply
    return reply


def moments(game, options, seed, most=60):
    """A match of random play, before each action."""
    match = Match(game, options, seed)
    while not match.over and len(match.history) < most:
        yield match
        match.play(match.bot_action("random", seed=seed))


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_a_match_is_played_to_its_end_through_the_protocol(game, options):
    reply, twin = ask("dingo_new", game=game, options=options, seed=3), Match(game, options, 3)
    events = reply["events"]
    while not reply["over"]:
        seat, early = reply["to_move"], len(twin.history) < 8
        seen = ask("dingo_view", match=reply["match"], player=seat)
        assert seen["actions"] == json.loads(json.dumps(twin.actions))
        assert len(set(seen["labels"])) == len(seen["actions"])
        bot = "best" if early and seat == 0 else ("random", "easy")[seat % 2]
        chosen = ask("dingo_bot", view=seen["view"], bot=bot)
        if early:
            assert chosen == ask("dingo_bot", match=reply["match"], bot=bot)
            waiting = ask("dingo_view", match=reply["match"], player=(seat + 1) % twin.players, lang="fr")
            assert "actions" not in waiting and waiting["text"]
            check_reply("dingo_view", seen)
            check_reply("dingo_act", reply)
        reply = ask("dingo_act", match=reply["match"], action=chosen["action"])
        twin.play(chosen["action"])
        assert reply["events"]
        events += reply["events"]
    assert (reply["to_move"], reply["winners"]) == (None, list(twin.winners))
    assert events == twin.events() and events[-1]["data"]["winners"] == reply["winners"]
    assert ask("dingo_view", match=reply["match"], player=0)["view"]["over"]
    assert all(
        event["text"] != french["text"] for event, french in zip(events, twin.events(lang="fr"), strict=True)
    )
    assert (
        answer({"op": "dingo_act", "match": reply["match"], "action": "draw"})["error"]["field"] == "action"
    )


@pytest.mark.parametrize(("game", "options"), [*TABLES, *VARIANTS])
def test_a_hint_that_is_given_no_time_still_names_a_play(game, options):
    stopped = SearchControl()
    stopped.stop()
    for match in moments(game, options, 5, most=12):
        hint = match.hint(control=stopped)
        assert hint.kind != "undecided" and hint.answer.get("best", "forced") is not None
        assert match.bot_action("best", control=stopped) in match.actions
        assert not any(word in hint.render().lower() for word in ("seat", "player 0"))


def in_sight(match, seat):
    """What the rules let a seat see now, worked out from the whole table and not from any view."""
    position = match.position
    hands, piles = position.get("hands", ()), position.get("piles", ())
    public = {name: position.get(name) for name in ("table", "pile", "count", "tokens", "stakes", "phase")}
    if match.game == "blackjack":
        public["up"] = [hand[1:] for hand in hands]
    if match.game == "cuckoo":
        public["tops"] = [pile[0] for pile in piles]
    return repr([public, hands[seat : seat + 1], [len(cards) for cards in (*hands, *piles)], match.to_move])


def look_alikes(game, options):
    """Pairs of different matches in which seat 0 is to move, and has seen the same at every moment."""
    if game == "blackjack":
        starts = [Match(game, options, seed) for seed in range(300)]
    else:
        deck, random, starts = list(Match(game, options)._state.setup.deck), Random(1), []
        random.shuffle(deck)
        for _ in range(25):
            one, other, swapped = *random.sample(range(len(deck)), 2), deck[:]
            swapped[one], swapped[other] = deck[other], deck[one]
            starts.append(Match(game, options, deck=swapped))
        starts.append(Match(game, options, deck=deck))
    alike = defaultdict(dict)
    for match in starts:
        sights = ""
        while not match.over and len(match.history) <= match.players * 2:
            sights += in_sight(match, 0)
            if match.to_move == 0:
                alike[sights, match.history][repr(match.position)] = match.copy()
            # Only a call in Poker, or a bust, would show more than `in_sight` knows of.
            if game == "poker" and match.actions[-1] == "call":
                break
            if game.startswith("battle"):  # A card that captures is seen, and leaves the table at once.
                sights += repr(match.position["piles"][match.to_move][0])
            match.play(match.actions[2] if game == "poker" else match.actions[-1])
    groups = [list(group.values()) for group in alike.values() if len(group) > 1]
    return sorted([group[:2] for group in groups], key=lambda pair: -len(pair[0].history))


@pytest.mark.parametrize("game", [game for game in GAMES if game not in ("memory", "pharaoh")])
def test_deals_that_look_alike_give_the_same_view_and_the_same_action(game):
    """Mémoire and Pharaon pick a card only as it is shown, so they have none to hide."""
    pairs = look_alikes(game, {"players": 3})
    assert pairs and pairs[0][0].history
    for one, other in pairs:
        assert (one.view(0), one.events(0), one.events()) == (other.view(0), other.events(0), other.events())
    one, other = pairs[0]
    for bot in ("random", "easy", "best"):
        assert one.bot_action(bot, seed=4) == other.bot_action(bot, seed=4)


def damaged(view, random):
    junk = [None, 0, 1, 3, 99, -1, "S", "x", True, [], [0], [1, 1], [[], []], [[5], [None]], {}, 0.5]
    name = random.choice(list(view))
    value = view[name]
    if isinstance(value, list) and value and random.random() < 0.7:
        at = random.randrange(len(value))
        return view | {name: [*value[:at], *random.choice([[], [random.choice(junk)]]), *value[at + 1 :]]}
    return view | {name: random.choice(junk)}


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_view_gets_an_action_or_a_clear_error(game):
    random, refused, stopped = Random(game), 0, SearchControl()
    stopped.stop()
    for match in moments(game, {"players": 3}, 2, most=10):
        for _ in range(20):
            try:
                choose(damaged(match.view(), random), random.choice(["easy", "best"]), control=stopped)
            except CalculaError as error:
                refused += 1
                assert error.message.render("fr")
    assert refused


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_a_pickle_and_a_file_go_on_alike(game, tmp_path):
    *_, match = moments(game, None, 9, most=2)
    match.save(tmp_path / "match.json")
    twins = [match.copy(), pickle.loads(pickle.dumps(match)), Match.load(tmp_path / "match.json"), match]
    for twin in twins:
        for _ in range(5):
            if not twin.over:
                twin.play(twin.actions[-1])
    assert all((twin.position, twin.events(1)) == (match.position, match.events(1)) for twin in twins)


def test_players_who_go_round_in_circles_end_the_match():
    match = Match("rummy", seed=1)
    while not match.over:
        top = match.view()["top"]
        match.play("take")
        match.play(top)
    assert (match.endless, match.winners, len(match.history)) == (True, (), 4 * (MOST_REPEATS - 1))
    assert match.events()[-1]["data"] == {"winners": [], "endless": True}


def test_a_deal_that_never_ends_is_over_with_no_winner():
    options = {"max_card": 8}
    matches = (list(moments("battle-run", options, seed, most=5000))[-1] for seed in range(1000))
    saved = next(match for match in matches if match.endless).to_dict()
    reply = ask("dingo_act", match=saved | {"history": saved["history"][:-1]}, action="lay")
    assert (reply["over"], reply["winners"], reply["to_move"]) == (True, [], None)


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ({"op": "dingo_new", "game": "chess"}, "game"),
        ({"op": "dingo_new", "game": "rummy", "options": {"players": 9}}, "options.players"),
        ({"op": "dingo_new", "game": "rummy", "seed": -1}, "seed"),
        ({"op": "dingo_view", "match": {"game": "rummy"}}, "version"),
        ({"op": "dingo_view", "match": Match("rummy").to_dict() | {"version": 2}}, "version"),
        ({"op": "dingo_view", "match": Match("rummy").to_dict() | {"history": ["draw", 99]}}, "history[1]"),
        ({"op": "dingo_view", "match": Match("rummy").to_dict(), "player": 2}, "player"),
        ({"op": "dingo_act", "match": Match("rummy").to_dict(), "action": "cheat"}, "action"),
        ({"op": "dingo_bot"}, "match"),
        ({"op": "dingo_bot", "match": Match("rummy").to_dict(), "bot": "sim"}, "bot"),
        ({"op": "dingo_bot", "view": Match("pharaoh").view(1)}, "view.to_move"),
        ({"op": "dingo_bot", "view": Match("pharaoh").view(0) | {"tokens": [3]}}, "view.tokens"),
    ],
)
def test_a_bad_query_names_its_fault(query, field):
    assert answer(query)["error"]["field"] == field


@pytest.mark.parametrize(
    ("query", "isolated"),
    [
        *[({"op": f"dingo_{name}"}, False) for name in ("describe", "new", "view", "act", "bot")],
        ({"op": "dingo_bot", "seconds": 5}, True),
        ({"op": "dingo", "game": "rami", "question": "conseil", "given": {"main": [2, 5, 9, 18]}}, False),
        ({"op": "dingo", "game": "cuckoo", "question": "hint", "given": {"samples": 10**6}}, True),
        ({"op": "dingo", "game": "poker", "question": "census"}, True),
    ],
)
def test_only_heavy_work_takes_a_child_process(query, isolated):
    assert OPERATIONS[query["op"]].isolated(query) == isolated


def test_a_front_end_is_told_the_deck_the_cards_of_each_action_and_who_is_out():
    def reply(op, **fields):
        return answer({"op": op, **fields})

    assert reply("dingo_describe", game="rummy", options={"variant": "easy"})["deck"] == [*range(15), "S"]
    assert (
        reply("dingo_describe", game="rummy", options={"players": 9})["error"]["field"] == "options.players"
    )
    for game in GAMES:
        match = Match(game, {"players": 3}, seed=2)
        while not match.over and len(match.history) < 30:
            seen = reply("dingo_view", match=match.to_dict(), recall=2)
            assert seen["events"] == match.events(match.to_move)[-2:]
            assert len(seen["cards"]) == len(seen["actions"]) and match.to_move not in seen["out"]
            assert all(set(cards) <= set(seen["view"]["hand"]) for cards in seen["cards"] if cards)
            match.play(match.bot_action("random"))
    match = Match("blackjack", seed=1)
    while not match.over:
        match.play("draw")
    assert reply("dingo_view", match=match.to_dict(), player=0)["out"] == [1 - match.winners[0]]


def test_forced_actions_stop_at_their_number_or_at_a_choice():
    def history(game, action, forced):
        query = {"op": "dingo_act", "match": Match(game, seed=3).to_dict(), "action": action}
        return answer(query | {"forced": forced})["match"]["history"]

    assert history("battle-add", "lay", 4) == ["lay"] * 5
    assert history("blackjack", "draw", 4) == ["draw"] * 2
