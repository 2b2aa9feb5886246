"""Makes the manual's table of who is favoured in each card game."""

from fractions import Fraction
from itertools import permutations
from math import inf
from random import Random
from statistics import fmean

import pytest
from paths import DOCS

from calcula.ext.dingo.cfr import RegretSolver
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo import Match, ask
from calcula.solver.dingo.blackjack.game import BlackJack
from calcula.solver.dingo.blackjack.histories import Histories
from calcula.solver.dingo.cards import without
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.sampling import half_width

DEALS = 1_000_000
RUMMY_GAMES = 3000
COUNTDOWN_GAMES = 300


def row(shares, length, kind, margin=0.0):
    """A seat is favoured if it leads by more than the figures' margins."""
    shares = [float(Fraction(share)) for share in shares]
    leaders = [seat for seat, share in enumerate(shares) if share >= max(shares) - 2 * margin]
    favoured = (
        "nobody" if len(leaders) == len(shares) else " or ".join(f"player {seat + 1}" for seat in leaders)
    )
    figures = " / ".join(f"{100 * share:.1f}" for share in shares)
    return {
        "favoured": "too close to tell" if margin and favoured == "nobody" else favoured,
        "% of wins, by player": figures + (f" ± {100 * margin:.1f}" if margin else ""),
        "mean length": length,
        "kind": kind,
    }


def mean(value, unit):
    return f"{float(Fraction(value)):.1f} {unit}"


def mistigri(game, options):
    result = ask(game, "lose_probability", options)
    safe = [1 - Fraction(chance) for chance in result.answer["lose"]]
    return row(safe, mean(result.answer["expected_turns"], "turns"), result.kind)


def memory(game, options):
    result = ask(game, "value", options)
    return row(result.answer["value"], mean(result.details["expected_turns"], "turns"), result.kind)


def equilibrium_draws(game, options):
    """The mean over some deals of each opening, played by the average strategies of CFR+."""
    setup, pulse, random = TABLE[game].setup(options), Pulse(None, inf), Random(0)
    histories, draws = Histories(setup, pulse), []
    for opening in permutations(setup.deck, 2):
        subgame = histories.subgame(opening)
        solver = RegretSolver(pulse, subgame.tree, subgame.root, subgame.priors, (), 0)
        solver.learn(16, 2)
        for _ in range(200):
            hidden = random.sample(without(setup.deck, opening), 2)
            state = BlackJack(setup, tuple(zip(hidden, opening, strict=True)))
            while state.winners() is None:
                place = histories.locate([hand[1:] for hand in state.hands], hidden[state.mover])
                if place is None or random.random() < solver.mix(*place)[0]:
                    break
                state = state.after("draw").after(random.choice(state.stock()))
            draws.append(sum(map(len, state.hands)) - 2)
    return fmean(draws)


def hidden_cards(game, options):
    result = ask(game, "equilibrium", options)
    share = fmean(result.answer["seat0_share_between"])
    return row([share, 1 - share], f"about {equilibrium_draws(game, options):.1f} draws", result.kind)


def open_hands(game, options):
    result = ask(game, "open_value", options)
    return row(result.answer["share"], mean(result.details["expected_draws"], "draws"), result.kind)


def piles(game, options):
    result = ask(game, "estimate", options, {"samples": DEALS})
    wins, unit = result.details["wins"], "turns" if game == "cuckoo" else "cards"
    length = mean(result.details["mean_length"], unit)
    return row([count / DEALS for count in wins], length, result.kind, half_width(max(wins), DEALS))


def pile_census(game, options):
    result = ask(game, "census", options)
    shares = [count / result.answer["deals"] for count in result.answer["wins"]]
    return row(shares, mean(result.details["mean_length"], "turns"), result.kind)


def rummy(game, options):
    """Everyone follows the hint, and remembers the discard pile."""
    wins, turns = [0] * options["players"], 0
    for seed in range(RUMMY_GAMES):
        match = Match(game, options, seed)
        while not match.over:
            hand, pile = match.position["hands"][match.to_move], match.position["pile"]
            if match.position["discarding"]:
                match.play(ask(game, "hint", options, {"hand": hand, "dead": pile}).answer["discard"])
                turns += 1
            else:
                match.play(
                    ask(game, "hint", options, {"hand": hand, "top": pile[0], "dead": pile[1:]}).answer[
                        "best"
                    ]
                )
        wins[match.winners[0]] += 1
    shares, margin = [count / RUMMY_GAMES for count in wins], half_width(max(wins), RUMMY_GAMES)
    return row(shares, mean(turns / RUMMY_GAMES, "turns"), "estimate", margin)


def poker(game, options):
    result = ask(game, "betting_model", options)
    gain = result.answer["opener_gain"]
    cells = row([0.5, 0.5], "one round", result.kind)
    return cells | {
        "favoured": f"player {1 + (gain < 0)}",
        "% of wins, by player": f"{gain:+.3f} token a round",
    }


def countdown_length(options):
    """When each plays the largest card that wins, or else the largest."""
    cards = 0
    for seed in range(COUNTDOWN_GAMES):
        match = Match("countdown", options, seed)
        while not match.over:
            given = {name: match.position[name] for name in ("hands", "count")} | {"to_move": match.to_move}
            result = ask("countdown", "winning_moves", options, given)
            wild = [("C", value) for value in result.details["calculine_values"]]
            match.play([*[card for card in result.answer["cards"] if card != "C"], *wild, *match.actions][0])
            cards += 1
    return f"about {cards / COUNTDOWN_GAMES:.0f} cards"


def countdown(game, options):
    if options.get("variant") == "hard":
        result = ask(game, "estimate", options, {"samples": 2000})
        share, margin = result.answer["seat0_wins"], result.answer["half_width_95"]
        return row([share, 1 - share], countdown_length(options), result.kind, margin)
    result = ask(game, "census", options)
    share, holder = (
        result.answer["seat0_wins"] / result.answer["deals"],
        result.answer.get("calculine_holder_wins"),
    )
    cells = row([share, 1 - share], countdown_length(options), result.kind)
    if holder is not None:
        cells["favoured"] += f"; C's holder wins {100 * holder / result.answer['deals']:.1f}%"
    return cells


def pharaoh(game, options):
    result = ask(game, "outcome", options)
    return row(result.answer["share"], mean(result.answer["expected_rounds"], "rounds"), result.kind)


def tables_of(game, make, counts, setting="", **options):
    return [(game, setting, options | {"players": players}, make) for players in counts]


RESULTS = [
    *tables_of("mistigri-add", mistigri, [2, 3, 4, 5]),
    *tables_of("mistigri-sub", mistigri, [2]),
    *tables_of("memory", memory, [2, 3, 4]),
    *tables_of("memory", memory, [2], "harder", max_card=23, zizanie=True),
    *tables_of("blackjack", hidden_cards, [2]),
    *tables_of("blackjack", open_hands, [2, 3], "open hands"),
    *tables_of("battle-add", piles, [2, 3, 4]),
    *tables_of("battle-double", piles, [2, 3, 4]),
    *tables_of("battle-run", piles, [2, 3]),
    *tables_of("rummy", rummy, [2, 3, 4], "all follow the hint"),
    *tables_of("poker", poker, [2], "betting model"),
    *[
        entry
        for reading in ("wild", "zero", "one-or-two", "none")
        for entry in tables_of("countdown", countdown, [2], f"C {reading}", calculine=reading)
    ],
    *tables_of("countdown", countdown, [2], "easy", variant="easy"),
    *tables_of("countdown", countdown, [2], "hard", variant="hard"),
    *tables_of("pharaoh", pharaoh, [2, 3, 4]),
    *tables_of("cuckoo", piles, [2]),
    *tables_of("cuckoo", pile_census, [2], "easier", max_card=9),
    *tables_of("cuckoo", piles, [3, 4], "first pile", target="first"),
]


@pytest.mark.parametrize(
    ("game", "setting", "options", "make"), RESULTS, ids=[f"{r[0]} {r[1]} {r[2]['players']}" for r in RESULTS]
)
def test_result(game, setting, options, make, report, pytestconfig):
    cells = make(game, options)
    assert cells["kind"] != "undecided"
    name = f"`{game}`, {setting}" if setting else f"`{game}`"
    cells = {"game": name, "players": str(options["players"]), **cells}
    report.add("dingo-results", cells)
    if not pytestconfig.getoption("--write-docs"):  # Every figure is exact or seeded, so it must repeat.
        line = f"| {' | '.join(cells.values())} |"
        assert any(line in page.read_text(encoding="utf-8") for page in DOCS.glob("*.md")), line
