"""What the players of a terminal game see, as styled lines."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from calcula.board.game.game import Game, Turn
from calcula.board.messages import Message
from calcula.board.move import Move, Pass
from calcula.board.notation.position_writer import rules_line
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.board.squares import DIRECTIONS
from calcula.board.tiles import DIGITS, JOKER, OPERATORS, RACK_TILES, SIGNS
from calcula.board.words import action_name, direction_name
from calcula.cli.screens import grid
from calcula.cli.terminal import Span, StyledLine


def told(turn: Turn, names: Sequence[str]) -> StyledLine:
    """A turn as everyone saw it: the tiles that a pass exchanges go back face down."""
    name = names[turn.player], "bold"
    if turn.late:
        return [name, (Message(" took too long, and loses the turn."), "yellow")]
    return [name, *deed(turn.action, turn.score)]


def deed(action: Move | Pass, score: int) -> StyledLine:
    """The rest of a sentence that starts with a player's name."""
    if isinstance(action, Move):
        return [Message(" plays {move} and scores {score}.", move=action_name(action), score=score)]
    swaps = [Message(" takes the joker on {square},", square=square) for square in action.swaps]
    if count := len(action.exchange + action.exchange_signs):
        return [*swaps, Message(" passes and exchanges {count}.", count=count)]
    return [*swaps, Message(" passes.")]


def board(game: Game) -> Iterator[StyledLine]:
    """The board, with the last move marked."""
    for back, turn in enumerate(reversed(game.history), 1):
        if isinstance(turn.action, Move):
            return grid(game.undo(back).view(), turn.action)
    return grid(game.view())


def standing(game: Game, names: Sequence[str]) -> StyledLine:
    line: list[Span] = []
    for name, total in zip(names, game.scores, strict=True):
        line += [f"{name} ", (str(total), "bold"), "   "]
    return [*line, (Message("in the bag: {count}", count=game.bag_size), "dim")]


def hand(game: Game, view: Position, names: Sequence[str]) -> Iterator[StyledLine]:
    """What the mover has to play with. `view` may be past some swaps."""
    rules, cells = game.rules, view.cells.decode()
    shared = "=" if rules.sign_rack else SIGNS if rules.parentheses else OPERATORS + "="
    yield signs_and_jokers({sign: rules.sign_tiles[sign] - cells.count(sign) for sign in shared}, view)
    if rules.open_bag:
        yield bag(game)
        for seat, name in enumerate(names):
            if seat != game.to_move:
                yield [Message("{name} holds {tiles}", name=name, tiles=" ".join(game.racks[seat]))]
    yield [(Message("Your rack:"), "bold"), *_tiles(view.rack or ""), *_tiles(view.signs)]


def signs_and_jokers(signs_left: Mapping[str, int], position: Position) -> StyledLine:
    left = "  ".join([f"{sign} {count}" for sign, count in signs_left.items()])
    line: list[Span] = [(Message("symbols left: {signs}", signs=left), "dim")]
    if position.jokers:
        jokers = " ".join([f"{square}={position.symbol_at(square)}" for square in position.jokers])
        line += ["   ", (Message("jokers: {value}", value=jokers), "dim")]
    return line


def bag(game: Game) -> StyledLine:
    counts = [f"{tile}({count})" for tile in RACK_TILES if (count := game._bag.tiles.count(tile))]
    return [Message("bag: {tiles}", tiles=" ".join(counts) or "-")]


def _tiles(tiles: str) -> Iterator[Span]:
    for tile in tiles:
        yield " "
        yield (
            f" {tile} ",
            f"bold color({90 if tile == JOKER else 16}) on color({223 if tile in DIGITS + JOKER else 153})",
        )


def ending(game: Game, names: Sequence[str]) -> Iterator[StyledLine]:
    if all(game.racks):
        yield [Message("The game is over: everyone keeps passing.")]
    else:
        yield [Message("The game is over: the digits are used up.")]
    yield verdict([names[seat] for seat in game.winners], max(game.scores), game.players)


def verdict(winners: Sequence[str], top: int, players: int) -> StyledLine:
    if players == 1:
        message = Message("Your total is {score}.", score=top)
    elif len(winners) == 1:
        message = Message("{name} wins with {score}.", name=winners[0], score=top)
    else:
        message = Message("{names} share the win with {score}.", names=", ".join(winners), score=top)
    return [(message, "bold green")]


def welcome(rules: Rules) -> Iterator[StyledLine]:
    if line := rules_line(rules):
        yield [line]
    direction = direction_name(DIRECTIONS[rules.directions_in_play[0]])
    yield [(Message("Type a move such as A1 {direction} 2+3=5, or help.", direction=direction), "dim")]


def instructions(rules: Rules, lang: str) -> Iterator[StyledLine]:
    rows = [
        (Message("swap C3"), Message("Take the joker on C3 for its digit, then play.")),
        (Message("pass 07"), Message("Pass and exchange two tiles; by default, your lowest.")),
        *[(Message("pass 07+-"), Message("Also exchange up to two symbol tiles."))]
        * (rules.sign_rack is not None),
        (Message("hint"), Message("Get a hint. Ask again, up to four times, for more.")),
        (Message("undo"), Message("Take back the last turn that a person played.")),
    ]
    return help_page(rows, Message("Leave; --resume goes on later."), lang)


def help_page(own: Sequence[tuple[Message, Message]], leaving: Message, lang: str) -> Iterator[StyledLine]:
    """What every prompt takes, around the rows that are one prompt's `own`."""
    rows = [
        (Message("C1 down 1x9=9"), Message("Play a line: first square, direction, all its symbols.")),
        (Message("C1 down 1x?9=9"), Message("The same, with a joker for the first 9.")),
        (Message("C2 x9=9"), Message("Shorter: the tiles laid, and the square unless clear.")),
        *own,
        (Message("hint skill 5"), Message("Hints at another skill, from 1 (easiest) to 10.")),
        (Message("board"), Message("Show the table again.")),
        (Message("save FILE"), Message("Save in this file from now on, after every turn.")),
        (Message("quit"), leaving),
    ]
    width = max(len(example.render(lang)) for example, _ in rows)
    for example, meaning in rows:
        yield ["  ", (f"{example.render(lang):{width}}", "bold"), "  ", meaning]
