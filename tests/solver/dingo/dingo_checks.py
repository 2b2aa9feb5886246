"""The conformance suite's checks: each holds some questions of a family to its reference game."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import comb

import blackjack_plain
import dingo_plain as plain
from pytest import approx

from calcula.solver.dingo import GAMES, ask
from calcula.solver.dingo.battle.game import captures
from calcula.solver.dingo.blackjack.game import BUST
from calcula.solver.dingo.cards import ordered, without
from calcula.solver.dingo.mistigri.game import pairs_in
from calcula.solver.dingo.poker.game import rank, swaps
from calcula.solver.dingo.reference import changed, shares
from calcula.solver.dingo.rummy.game import HAND_SIZES, is_rami

CHECKS = []  # The game, the questions covered, the options and the check.


def check(family, questions, *variants):
    def register(function):
        games = [game for game in GAMES if game.startswith(family)]
        CHECKS.extend((game, questions.split(), options, function) for game in games for options in variants)
        return function

    return register


def exact(values):
    return [Fraction(value) for value in values]


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def layouts(cards, sizes):
    """Every way to share the cards out in hands of these sizes."""
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        yield from ((ordered(hand), *rest) for rest in layouts(without(cards, hand), sizes[1:]))


# Mistigri

MISTIGRIS = [
    {"players": 2, "max_card": 5, "zizanie": True},
    {"players": 3, "max_card": 5},
    {"players": 3, "max_card": 3, "zizanie": True, "discard": "all"},
    {"players": 2, "max_card": 5, "discard": "all"},
    {"players": 4, "max_card": 3, "zizanie": True},
    {"players": 5, "max_card": 3},
]


def mistigri_reward(state):
    winners = state.winners()
    lose = [winners is not None and seat not in winners for seat in range(state.setup.players)]
    return [*lose, winners is None and state.phase == "start"]


@check("mistigri", "lose_probability", *MISTIGRIS)
def mistigri_chain(game, options, random):
    cases = [({}, plain.every_deal(game, options))]
    for state in plain.some_states(game, options, random, 3, lambda state: state.phase == "start"):
        cases.append(({"hands": state.hands, "to_move": state.mover}, {state: 1}))
    for (given, weights), fractions in product(cases, (True, False)):
        answer = ask(game, "lose_probability", options, given | {"fractions": fractions}).answer
        found = exact([*answer["lose"], answer["expected_turns"]])
        assert found == approx(plain.chain(weights, mistigri_reward), abs=1e-10)


@check("mistigri", "hint", *MISTIGRIS, {"players": 3, "max_card": 7, "discard": "all"})
def mistigri_hint(game, options, random):
    for state in plain.some_states(game, options, random, 3, lambda state: state.phase == "start"):
        seat, setup, sizes = random.randrange(options["players"]), state.setup, [*map(len, state.hands)]
        hand, laid = state.hands[seat], without(setup.deck, *state.hands)
        fitting = {
            replace(state, hands=(*others[:seat], hand, *others[seat:])): 1
            for others in layouts(without(setup.deck, hand, laid), sizes[:seat] + sizes[seat + 1 :])
            if setup["discard"] == "one" or not any(pairs_in(setup, other) for other in others)
        }
        if setup["discard"] == "all" and not laid:
            continue  # The hint takes this for the deal, before any pair is laid.
        given = {"hand": hand, "laid": laid, "sizes": sizes, "seat": seat, "to_move": state.mover}
        answer = ask(game, "hint", options, given).answer
        assert Fraction(answer["lose"]) == approx(plain.chain(fitting, mistigri_reward)[seat], abs=1e-10)
        assert answer["pairs"] == [list(pair) for pair in pairs_in(setup, hand)]


# Mémoire


@check(
    "memory",
    "value action_values hint",
    {"max_card": 7},
    {"max_card": 5, "zizanie": True, "replay": True},
    {"max_card": 5, "replay": True, "objective": "gain"},
    {"max_card": 3, "zizanie": True, "objective": "gain"},
    {"max_card": 5, "players": 3},
    {"max_card": 3, "players": 4, "zizanie": True, "replay": True},
)
def memory_equilibrium(game, options, random):
    """Following the hints gives the stated values, and no other card ever does better."""

    def key(state):  # Which place a card lies in, and which pair is which, are all that is left out.
        def status(card):
            place = state.places.index(card) if card in state.places else -1
            return place >= 0, place in state.taken, (*state.face_up, place).index(place)

        top = options["max_card"]
        pairs = sorted(tuple(sorted([status(card), status(top - card)])) for card in range(top // 2 + 1))
        return *pairs, status("Z"), len(state.face_up), state.mover, state.news, state.passes, state.pairs_won

    def gains(state):
        lead = state.pairs_won[0] - state.pairs_won[1]
        return [lead, -lead]

    def choose(state, values):
        gone = [state.places[place] for place in state.taken]
        first = state.places[state.face_up[0]] if state.face_up else None
        seen = [card for card in without(state.places, gone, [first] * state.news) if card is not None]
        given = {"seen": seen, "gone": gone, "pairs_won": state.pairs_won}
        given |= {"to_move": state.mover, "passes": state.passes}
        hint = ask(game, "hint", options, given | {"first": first}).answer
        assert hint["values"] == ask(game, "action_values", options, given | {"first": first}).answer
        chosen = values[state.places.index([*hint["cards"], None][0])]
        assert chosen[state.mover] == Fraction(hint["values"][hint["best"]])
        assert chosen[state.mover] == max(value[state.mover] for value in values.values())
        if first is None:
            assert exact(ask(game, "value", options, given).answer["value"]) == chosen
        return chosen

    value = plain.expectimax(key, gains if options.get("objective") else None, choose)
    assert exact(ask(game, "value", options).answer["value"]) == value(plain.start(game, options))


# Black Jack


def open_key(state):
    return tuple(map(frozenset, state.hands)), state.mover, state.phase


@check(
    "blackjack",
    "open_value",
    {"max_card": 5, "target": 9},
    {"max_card": 3, "target": 30},
    {"max_card": 4, "target": 5, "players": 3},
    {"max_card": 4, "target": 7, "players": 3},
    {"max_card": 3, "target": 5, "players": 4},
)
def blackjack_open_deal(game, options, random):
    expected = plain.expectimax(open_key)(plain.start(game, options))
    assert exact(ask(game, "open_value", options).answer["share"]) == expected


@check(
    "blackjack", "open_value", {"players": 3}, {"max_card": 7, "target": 9, "players": 4}, {"max_card": 31}
)
def blackjack_open_position(game, options, random):
    def late(state):
        return sum(state.setup["target"] - score for score in state.scores() if score != BUST) < 13

    value = plain.expectimax(open_key)
    for state in plain.some_states(game, options, random, 4, late):
        answer = ask(game, "open_value", options, {"hands": state.hands, "to_move": state.mover}).answer
        expected = {"share": value(state)} | {
            action: value(state.after(action)) for action in state.actions()
        }
        assert {key: exact(values) for key, values in answer.items()} == expected


@check("blackjack", "equilibrium hint", {"max_card": 4, "target": 6}, {"max_card": 4, "target": 9})
def blackjack_equilibrium(game, options, random):
    """The hints, as a strategy, can hardly be beaten, and what they guarantee overlaps the bracket."""

    @cache
    def mix(hidden, up):
        answer = ask(game, "hint", options, {"hidden": hidden, "up": up}).answer
        return answer.get("mix", {answer["best"]: 1})

    def strategy(state):
        return mix(state.hands[state.mover][0], tuple(hand[1:] for hand in state.hands))

    def response(seat):
        def view(state):
            return state.hands[seat], state.hands[1 - seat][1:], state.phase

        return plain.best_response([(plain.start(game, options), 1.0)], seat, view, strategy)

    floor, ceiling = 1 - response(1), response(0)
    low, high = ask(game, "equilibrium", options, {"gap": 1e-6}).answer["seat0_share_between"]
    assert ceiling - floor < 1e-3
    assert high - low <= 1e-6
    assert max(low, floor) <= min(high, ceiling) + 1e-6


@check(
    "blackjack",
    "exploitability",
    {"players": 3, "max_card": 4, "target": 5},
    {"players": 3, "max_card": 4, "target": 8},
)
def blackjack_exploitability(game, options, random):
    threshold = options["target"] - 2
    answer = ask(game, "exploitability", options, {"threshold": threshold}).answer
    shares, responses = blackjack_plain.judged(
        options, lambda state: state.scores()[state.mover] >= threshold
    )
    assert answer["share"] == approx(shares)
    assert answer["best_response"] == approx(responses)
    assert answer["exploitability"] == approx(max(map(float.__sub__, responses, shares)))


@check("blackjack", "odds", {}, {"players": 3}, {"players": 4, "max_card": 16})
def blackjack_odds(game, options, random):
    for state in plain.some_states(game, options, random, 5, lambda state: BUST not in state.scores()):
        seat, up = state.mover, [hand[1:] for hand in state.hands]
        own, others = state.hands[seat], state.clockwise(seat)[1:]
        unseen, deals = without(state.setup.deck, own, *up), []
        for cards in permutations(unseen, len(others)):
            hands = {other: (card, *up[other]) for other, card in zip(others, cards, strict=True)}
            hands = tuple(hands.get(other, own) for other in range(len(up)))
            deals.append(replace(state, hands=hands, phase="called"))
        result = ask(game, "odds", options, {"hidden": own[0], "up": up, "seat": seat})
        calls = [(shares(deal.winners(), len(up))[seat], BUST in deal.scores()) for deal in deals]
        draws = [
            replace(state, hands=changed(state.hands, seat, (*own, card))).scores()[seat] for card in unseen
        ]
        assert Fraction(result.answer["bust_if_draw"]) == mean(score == BUST for score in draws)
        assert Fraction(result.answer["share_if_call"]) == mean(share for share, _ in calls)
        assert Fraction(result.details["share_if_call_and_all_in"]) == mean(s for s, out in calls if not out)


# The battles and Coucou


def finish(state):
    """The winners, or () if the game is endless, then its length and the piles' sizes."""
    end, length = plain.play_out(state, lambda state: not getattr(state, "placed", False))
    return ((), 0, None) if end is None else (end.winners(), length, [*map(len, end.piles)])


@check(
    "battle-add", "deal", {"max_card": 15}, {"players": 4, "max_terms": 3}, {"max_card": 20, "max_terms": 33}
)
@check("battle-double", "deal", {}, {"players": 3, "factor": 3}, {"players": 4, "max_card": 14})
@check("battle-run", "deal", {"players": 3}, {"players": 4, "min_card": 0, "max_card": 31, "run_length": 3})
@check("cuckoo", "deal", {}, {"players": 4, "target": "first", "min_card": 0, "max_card": 31})
def known_deal(game, options, random):
    for _ in range(8):
        deck = plain.random_deck(game, options, random)
        winners, length, sizes = finish(plain.start(game, options).waiting.dealt(deck := tuple(deck)))
        expected = (
            {"winners": [*winners], "length": length, "pile_sizes": sizes} if winners else {"endless": True}
        )
        assert ask(game, "deal", options, {"deck": deck}).answer == expected


@check("battle-add", "census estimate", {"max_card": 4}, {"max_card": 4, "players": 3, "max_terms": 3})
@check("battle-double", "census estimate", {"max_card": 4}, {"min_card": 2, "max_card": 6, "factor": 3})
@check("battle-run", "census estimate", {"max_card": 4}, {"max_card": 4, "players": 3, "run_length": 3})
@check("cuckoo", "census estimate", {"max_card": 4}, {"max_card": 5, "players": 3, "target": "first"})
def all_deals(game, options, random):
    ends = [finish(state) for state in plain.every_deal(game, options)]
    counts = Counter(winners for winners, _, _ in ends)
    assert ask(game, "census", options).answer == {
        "deals": len(ends),
        "wins": [counts[seat,] for seat in range(options.get("players", 2))],
        "ties": sum(count for winners, count in counts.items() if len(winners) > 1),
        "endless": counts[()],
        "longest": max(length for _, length, _ in ends),
    }
    estimate = ask(game, "estimate", options, {"samples": 50_000}).answer
    assert estimate["seat0_wins"] == approx(counts[0,] / len(ends), abs=2 * estimate["half_width_95"])


@check(
    "battle-add",
    "first_capture capture_chance",
    {"max_card": 9},
    {"min_card": 1, "max_card": 10, "max_terms": 4},
)
@check("battle-double", "first_capture capture_chance", {"max_card": 9}, {"max_card": 9, "factor": 3})
@check(
    "battle-run",
    "first_capture capture_chance",
    {"max_card": 9},
    {"min_card": 0, "max_card": 8, "run_length": 3},
)
@check(
    "battle",
    "first_capture capture_chance",
    {"min_card": 3, "max_card": 12},
    {"max_card": 7, "super_mat": False},
)
def battle_tables(game, options, random):
    setup = plain.start(game, options).setup
    tables = [table for size in range(len(setup.deck) + 1) for table in combinations(setup.deck, size)]
    free = [table for table in tables if not captures(setup, table)]
    answer = ask(game, "first_capture", options).answer
    assert answer["free_sets"] == list(Counter(map(len, free)).values())
    assert Fraction(answer["expected_cards"]) == sum(Fraction(1, comb(len(setup.deck), len(t))) for t in free)
    for table in random.sample(free, 15):
        cards = [card for card in without(setup.deck, table) if captures(setup, (*table, card))]
        chance = Fraction(len(cards), len(setup.deck) - len(table))
        assert ask(game, "capture_chance", options, {"table": table}).answer == {
            "cards": cards,
            "probability": str(chance),
        }


def hide(state, random, count, first):
    """The piles with some cards unseen, from place `first` down, and every state that they may stand for."""
    cards = [card for pile in state.piles for card in pile[first:]]
    cards = random.sample(cards, min(count, len(cards)))
    states = []
    for order in permutations(cards):
        swap = dict(zip(cards, order, strict=True))
        states.append(
            replace(state, piles=tuple(tuple(swap.get(c, c) for c in pile) for pile in state.piles))
        )
    return [[None if card in cards else card for card in pile] for pile in state.piles], states


@check("battle", "hint", {"max_card": 8}, {"max_card": 9, "players": 3})
def battle_hint(game, options, random):
    for state in plain.some_states(game, options, random, 3):
        piles, states = hide(state, random, 4, 0)
        answer = ask(
            game, "hint", options, {"table": state.table, "piles": piles, "to_move": state.mover}
        ).answer
        ends = [finish(state)[0] for state in states]
        assert exact(answer["share"]) == [
            *map(mean, zip(*[shares(end, len(piles)) for end in ends], strict=True))
        ]
        assert Fraction(answer["endless"]) == mean(not end for end in ends)
        assert Fraction(answer["probability"]) == mean(not state.after("lay").table for state in states)


CUCKOOS = [{"max_card": 7}, {"players": 3, "max_card": 9}, {"players": 4, "max_card": 10}]


@check("cuckoo", "forced_win", *CUCKOOS, {"players": 3, "target": "first"}, {"players": 3, "max_card": 14})
def cuckoo_forced_win(game, options, random):
    compared = 0
    for state in plain.some_states(game, options, random, 25):
        if (wins := plain.forcing(state)) is not None:
            given = {"piles": state.piles, "to_move": state.mover, "placed": state.placed}
            expected = [seat in wins[state] for seat in range(len(state.piles))]
            assert ask(game, "forced_win", options, given).answer == {"can_force": expected}
            capped = ask(game, "forced_win", options, given | {"max_states": 10}).answer["can_force"]
            assert all(found in (None, truth) for found, truth in zip(capped, expected, strict=True))
            compared += 1
    assert compared > 12


@check("cuckoo", "hint", *CUCKOOS)
def cuckoo_hint(game, options, random):
    for state in plain.some_states(game, options, random, 8):
        piles, states = hide(state, random, 3, 1)
        answer = ask(
            game, "hint", options, {"piles": piles, "to_move": state.mover, "placed": state.placed}
        ).answer
        graphs = {state: plain.forcing(state, 10**5) for state in states}
        assert answer["forces_win"] == {
            str(action): str(mean(state.mover in wins[state.after(action)] for state, wins in graphs.items()))
            for action in state.actions()
        }


# Rami

RUMMIES = [{"variant": "easy", "max_card": 7}, {"max_card": 9}, {"variant": "hard", "max_card": 10}]


@cache
def race(hand, unseen, turns):
    if is_rami(hand) or not turns or not unseen:
        return int(is_rami(hand))
    return mean(max(discards((*hand, card), without(unseen, [card]), turns).values()) for card in unseen)


def discards(cards, unseen, turns):
    return {str(card): race(ordered(without(cards, [card])), unseen, turns - 1) for card in cards}


@check("rummy", "census race", *RUMMIES)
def rummy_all_hands(game, options, random):
    setup = plain.start(game, options).setup
    hands = list(combinations(setup.deck, HAND_SIZES[setup["variant"]]))
    assert ask(game, "census", options).answer == {
        "rami_hands": sum(map(is_rami, hands)),
        "hands": len(hands),
    }
    for turns in range(3 if len(hands) < 500 else 2):
        expected = mean(race(hand, without(setup.deck, hand), turns) for hand in hands)
        assert Fraction(ask(game, "race", options, {"turns": turns}).answer["probability"]) == expected


@check("rummy", "race hint", {"variant": "easy"}, {}, {"variant": "hard"})
def rummy_one_hand(game, options, random):
    size = HAND_SIZES[options.get("variant", "standard")]
    for turns, left in [(1, 9), (2, 7), (3, 5), (4, 5), (5, 3)][: 3 if size == 7 else 5]:
        deck = plain.random_deck(game, options, random)
        hand, top, unseen = ordered(deck[:size]), deck[size], ordered(deck[-left:])
        given = {"hand": hand, "top": top, "dead": deck[size + 1 : -left], "turns": turns}
        values = discards((*hand, top), unseen, turns)
        expected = {"draw": str(race(hand, unseen, turns)), "take": str(max(values.values()))}
        assert ask(game, "race", options, given).answer == expected
        hint = ask(game, "hint", options, given | {"hand": (*hand, top), "top": None}).answer
        assert hint["discards"] == {card: str(value) for card, value in values.items()}
        assert values[str(hint["discard"])] == max(values.values())


@check("rummy", "open_deal", {"variant": "easy", "max_card": 6}, {"variant": "easy"}, {"max_card": 9}, {})
def rummy_open_deal(game, options, random):
    for _ in range(12):
        deck = tuple(plain.random_deck(game, options, random))
        state = plain.start(game, options).waiting.dealt(deck)
        wins = (
            (seat, turns) for turns in range(5) for seat in (0, 1) if plain.forces(state, seat, 2 * turns)
        )
        answer = ask(game, "open_deal", options, {"deck": deck, "horizon": 4}).answer
        assert (answer["winner"], answer["turns"]) == next(wins, (None, None))


# Poker


@cache
def poker_hands(max_card):
    return {hand: rank(hand) for hand in combinations((*range(max_card + 1), "S"), 7)}


def poker_swaps(max_card):
    """A function from a hand to the expected strength of each swap."""
    ranks = poker_hands(max_card)
    counts = Counter(ranks.values())
    twice = {own: sum(count * ((r < own) + (r <= own)) for r, count in counts.items()) for own in counts}

    def values(hand):
        unseen = without((*range(max_card + 1), "S"), hand)
        return {
            cards: mean(
                twice[ranks[ordered(without(hand, cards) + new)]] for new in combinations(unseen, len(cards))
            )
            / (2 * len(ranks))
            for cards in swaps(hand, 2)
        }

    return values


@check("poker", "census best_discard equity", {"max_card": 14})
def poker_one_hand(game, options, random):
    ranks, values = poker_hands(options["max_card"]), poker_swaps(options["max_card"])
    types = Counter(terms for terms, _ in ranks.values())
    expected = [len(ranks), *[types[terms] for terms in (0, 2, 3, 4, 5)], len(set(ranks.values()))]
    assert list(ask(game, "census", options).answer.values()) == expected
    for hand in random.sample(sorted(ranks, key=str), 12):
        strengths = values(hand)
        assert ask(game, "best_discard", options, {"hand": hand}).answer == {
            "best": [list(cards) for cards in strengths if strengths[cards] == max(strengths.values())],
            "strength": str(max(strengths.values())),
            "strength_if_kept": str(strengths[()]),
        }
        others = [other for cards, other in ranks.items() if not set(cards) & set(hand)]
        results = [mean((ranks[hand] > r) - (ranks[hand] < r) == sign for r in others) for sign in (1, 0, -1)]
        assert exact(ask(game, "equity", options, {"hand": hand}).answer.values()) == results


@check("poker", "mean_best_strength", {"max_card": 9})
def poker_all_hands(game, options, random):
    values = poker_swaps(options["max_card"])
    expected = mean(max(values(hand).values()) for hand in poker_hands(options["max_card"]))
    assert Fraction(ask(game, "mean_best_strength", options).answer["strength"]) == expected


@check("poker", "betting_model hint", {"max_card": 14, "tokens": 3})
def poker_betting(game, options, random):
    """The hints' bets, in the reference game with no swaps, guarantee the stated gain from both sides."""
    ranks = poker_hands(options["max_card"])
    hands = {own: hand for hand, own in ranks.items()}
    chances = {hands[own]: count / len(ranks) for own, count in Counter(ranks.values()).items()}

    @cache
    def mix(hand, raises):
        return ask(game, "hint", options, {"hand": hand, "raises": raises}).answer["betting"]

    def respond(seat, own, state, raises, reach):
        def onward(bet, reach):
            if bet == "fold":
                return sum(reach.values()) * state.stakes[state.mover] * (-1 if state.mover == seat else 1)
            if bet == "call":
                signs = {hand: (ranks[own] > ranks[hand]) - (ranks[own] < ranks[hand]) for hand in reach}
                return max(state.stakes) * sum(reach[hand] * signs[hand] for hand in reach)
            return respond(seat, own, state.after(bet), (*raises, bet), reach)

        if state.mover == seat:
            return max(onward(bet, reach) for bet in state.actions())
        return sum(
            onward(bet, {hand: part * mix(hand, raises)[str(bet)] for hand, part in reach.items()})
            for bet in state.actions()
        )

    dealt = plain.start(game, options).waiting.dealt(tuple(plain.random_deck(game, options, random)))
    best = [sum(p * respond(seat, own, dealt, (), chances) for own, p in chances.items()) for seat in (0, 1)]
    answer = ask(game, "betting_model", options).answer
    assert sum(best) < 2e-3
    assert -best[1] - answer["tolerance"] <= answer["opener_gain"] <= best[0] + answer["tolerance"]


# Black soustractions

COUNTDOWNS = [
    {"max_card": 5, "start": 12},
    {"max_card": 5, "start": 13, "calculine": "one-or-two"},
    {"max_card": 5, "start": 30, "calculine": "zero"},
    {"max_card": 6, "start": 11, "calculine": "none"},
    {"max_card": 5, "start": 12, "players": 3},
    {"max_card": 5, "start": 9, "players": 4, "calculine": "one-or-two"},
]


@check(
    "countdown",
    "census estimate",
    *COUNTDOWNS,
    {"max_card": 5, "start": 8, "players": 6, "calculine": "none"},
)
def countdown_census(game, options, random):
    deals, seats = plain.every_deal(game, options), range(options.get("players", 2))
    wins = [[deal for deal in deals if plain.forces(deal, seat)] for seat in seats]
    expected = {"deals": len(deals), "can_force": [*map(len, wins)]}
    if len(seats) == 2:
        expected = {"deals": len(deals), "seat0_wins": len(wins[0])}
        if options.get("calculine") != "none":
            expected["calculine_holder_wins"] = sum(
                "C" in d.hands[seat] for seat in seats for d in wins[seat]
            )
    assert ask(game, "census", options).answer == expected
    estimate = ask(game, "estimate", options).answer
    assert estimate["seat0_wins"] == approx(len(wins[0]) / len(deals), abs=2 * estimate["half_width_95"])


def winning(state):
    return [play for play in state.actions() if plain.forces(state.after(play), state.mover)]


@check("countdown", "forced_win winning_moves", *COUNTDOWNS, {}, {"players": 5}, {"variant": "hard"})
def countdown_position(game, options, random):
    for state in plain.some_states(game, options, random, 8, lambda state: state.count < 32):
        given = {"hands": state.hands, "count": state.count, "to_move": state.mover}
        expected = [plain.forces(state, seat) for seat in range(len(state.hands))]
        assert ask(game, "forced_win", options, given).answer == {"can_force": expected}
        result, plays = ask(game, "winning_moves", options, given), winning(state)
        assert result.answer == {"cards": [*dict.fromkeys(p if isinstance(p, int) else "C" for p in plays)]}
        assert result.details["calculine_values"] == [play[1] for play in plays if isinstance(play, tuple)]


@check("countdown", "hint", *COUNTDOWNS)
def countdown_hint(game, options, random):
    for state in plain.some_states(game, options, random, 8):
        hands = [state.hands[seat] for seat in state.clockwise(state.mover)]
        played, sizes = without(state.setup.deck, *hands), [*map(len, hands)]
        given = {"hand": hands[0], "played": played, "count": state.count, "sizes": sizes}
        answer = ask(game, "hint", options, given).answer
        best = tuple(answer["best"]) if isinstance(answer["best"], list) else answer["best"]
        if len(hands) == 2:
            assert best in (winning(state) or state.actions())
            assert bool(answer["cards"]) == bool(winning(state))
            continue
        others = layouts(without(state.setup.deck, hands[0], played), sizes[1:])
        wins = [winning(replace(state, hands=(hands[0], *rest), mover=0)) for rest in others]
        rates = {play: mean(play in plays for plays in wins) for play in state.actions()}
        for name, rate in answer["forces_win"].items():
            assert Fraction(rate) == rates[("C", int(name[2:])) if "C" in name else int(name)]
        assert rates[best] == 1 or max(rates.values()) < 1


# Pharaon


@check(
    "pharaoh", "outcome hint", {"max_card": 9}, {"max_card": 3, "players": 3}, {"max_card": 3, "players": 4}
)
def pharaoh_chain(game, options, random):
    def reward(state):
        winners = state.winners() or ()
        return [*shares(winners, len(state.tokens)), len(winners) > 1, not winners and not state.dealing]

    first = plain.start(game, options)
    other = replace(first, tokens=tuple(random.randint(1, 5) for _ in first.tokens))
    for question, given, state in [("outcome", {}, first), ("hint", {"tokens": other.tokens}, other)]:
        answer = ask(game, question, options, given).answer
        found = exact([*answer["share"], answer["tie"], answer["expected_rounds"]])
        assert found == approx(plain.chain({state: 1}, reward), abs=1e-10)
