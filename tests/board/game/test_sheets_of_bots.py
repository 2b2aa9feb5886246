"""Bots' games, written as people would write them, read back to the same turns and totals."""

import pickle
import random
import re

import pytest
from samples import random_rules

from calcula import Game, Move, Pass, Scoresheet, make_bot
from calcula.board.notation.short_moves import AmbiguousMoveError

NAMES = ["North", "Zoé", "Grand Nord", "Pass", "A1", "Nord-Est", "Max", "L'Ouest", "X", "Rules", "Down"]
BOTS = ["easy", "medium", "level-3", "level-6", "greedy"]


def played(rng, turns):
    """A game with jokers to lay and to take, and passes that exchange tiles."""
    rules = random_rules(
        rng,
        rng.choice([9, 14, 20]),
        rack_size=rng.randint(3, 5),
        digit_copies=rng.choice([4, 10]),
        joker_tiles=rng.choice([0, 8, 12]),
        sign_tiles=rng.choice([{}, {}, {":": 0}, {"=": 9, "x": 3}]),
        open_bag=rng.random() < 0.15,
    )
    game = Game.deal(rules, rng.randint(1, 6), rng.randrange(10**6))
    bots = [make_bot(rng.choice(BOTS), nodes=20_000) for _ in range(game.players)]
    while not game.over and len(game.history) < turns:
        view = game.view()
        if rng.random() < 0.08:
            action = Pass(view.rack[: min(rng.randrange(3), game.bag_size)])
        else:
            action = bots[game.to_move].choose(view, rng.randrange(1000))
        game = game.act(action)
    return game


def symbols(move):
    """Each symbol of the main line, with its joker's mark, and whether the move lays it."""
    return [
        ("?" * (move._joker_mask >> i & 1) + symbol, move._laid_mask >> i & 1)
        for i, symbol in enumerate(move.text)
    ]


def first_laid(move):
    return [laid for _, laid in symbols(move)].index(1)


def from_first_laid(move):
    return "".join(symbol for symbol, _ in symbols(move)[first_laid(move) :])


def only_laid(move):
    return "".join(symbol for symbol, laid in symbols(move) if laid)


FORMS = {
    "whole": lambda move: f"{move.square} {move.direction} {move.marked_text}",
    "no direction": lambda move: f"{move.square} {move.marked_text}",
    "from the first laid tile": lambda move: f"{move.laid[0].square} {from_first_laid(move)}",
    "only the tiles laid": lambda move: f"{move.laid[0].square} {only_laid(move)}",
    "only the tiles laid, directed": lambda move: f"{move.laid[0].square} {move.direction} {only_laid(move)}",
    "no square": lambda move: move.marked_text,
}
SCORES = ["", "", " {}", "  {}", " ({})", "\t{}", " {} pts"]


def written(action, form):
    if not isinstance(action, Move):
        return str(action)
    swaps = "".join(f"swap {square}; " for square in action.swaps)
    return swaps + FORMS[form](action) + (f"; draw {action.draw}" if action.draw else "")


def spells_another_line(position, move):
    """Whether the tiles laid also fit side by side as a line, as `3+8=1` does over a 1. That reading wins."""
    if not isinstance(move, Move):
        return False
    tiles = "".join(tile.symbol for tile in move.laid)
    under = [None if laid else symbol for symbol, laid in symbols(move)[first_laid(move) :][: len(tiles)]]
    if not any(under) or not re.fullmatch(r".*[0-9)][-+x:].*[0-9)]=[-+]?[0-9]+", tiles):
        return False
    return all(old in (None, new) for old, new in zip(under, tiles, strict=False))


def check_form(rng, whole, form):
    """Type the turns one by one, then read them as one text. Gives how many were ambiguous."""
    named, numbered, racks = (rng.random() < 0.5 for _ in range(3))
    score = rng.choice(SCORES)
    sheet, lines, ambiguous = Scoresheet(whole.players, whole.rules), [], 0
    for number, turn in enumerate(whole.turns, 1):
        head = f"{number}. " * numbered + whole.players[turn.player] * named
        head += f" [{turn.rack or ''}{turn.signs}]" * racks + ": " * (named or racks)
        tail = score.format(turn.score) if isinstance(turn.action, Move) else ""
        line = head + written(turn.action, form) + tail
        if form.startswith("only") and spells_another_line(sheet.position(), turn.action):
            line = head + str(turn.action) + tail
        try:
            sheet = sheet.add(line)
        except AmbiguousMoveError as error:
            assert form != "whole", line
            assert turn.action in error.moves, line
            ambiguous += 1
            sheet = sheet.add(line := head + str(turn.action) + tail)
        assert sheet.turns[-1].action == turn.action, line
        lines.append(line)
    # Only a saved sheet, which has a version, is sure that `players: Grand Nord` is one player.
    keys = str(whole).partition("\n\n")[0].splitlines()[whole.players != ("Grand Nord",) :]
    read = Scoresheet.parse("\n".join(keys + lines))
    assert read == sheet
    assert (read.scores, read.warnings, sheet.warnings) == (whole.scores, (), ())
    assert read.position().board == whole.position().board
    return ambiguous


def check_game(seed, turns):
    rng = random.Random(seed)
    game = played(rng, turns)
    whole = Scoresheet.from_game(game, rng.sample(NAMES, game.players))
    assert whole.scores == game.scores
    assert Scoresheet.parse(str(whole)) == whole == pickle.loads(pickle.dumps(whole))
    return whole, {form: check_form(rng, whole, form) for form in FORMS}


@pytest.mark.parametrize("seed", range(10))
def test_short_forms_read_back(seed):
    check_game(seed, 10)


@pytest.mark.slow
def test_hundreds_of_whole_games_read_back():
    sheets = [check_game(seed, 60)[0] for seed in range(100, 400)]
    actions = [turn.action for sheet in sheets for turn in sheet.turns]
    moves = [action for action in actions if isinstance(action, Move)]
    assert {len(sheet.players) for sheet in sheets} == {1, 2, 3, 4, 5, 6}
    assert any(move.swaps for move in moves)
    assert any(move.jokers for move in moves)
    assert any(action.exchange for action in actions if isinstance(action, Pass))
