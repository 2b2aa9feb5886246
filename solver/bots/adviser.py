"""Ranks actions by a bot's judgement."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from calcula.board import checks
from calcula.board.move import ActionLike, Move, Pass
from calcula.board.position import Position
from calcula.solver.bots import endgame, equity, simulation
from calcula.solver.bots.actions import Action, Packed, bare_move, pack, stuck, unpack
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.turn import DEFAULT_NODES, MAX_NODES, Budget, Turn, read_seed
from calcula.solver.search import SearchControl

ADVISERS = ("greedy", "equity", "sim")
MAX_CHOICES = 100

Included = list[tuple[Action, Move | Pass]]


def advise(
    position: Position,
    bot: str = "sim",
    n: int = 5,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    include: Sequence[ActionLike] = (),
    lenient: bool = False,
    control: SearchControl | None = None,
) -> Advice:
    """Up to `n` actions as one of `ADVISERS` ranks them, and what it thinks of those to `include`."""
    checks.choice(bot, "bot", ADVISERS)
    n, seed = checks.integer(n, "n", 1, MAX_CHOICES), read_seed(seed)
    turn = Turn(position, Budget.read(nodes, seconds, control), lenient)
    included = [pack(turn, action) for action in checks.items(include, "include", MAX_CHOICES)]
    allowance = turn.budget.allowance(MAX_NODES if bot == "greedy" else DEFAULT_NODES)
    turn.situation.allow(allowance)
    if bot == "greedy":
        return _by_score(turn, n, included)
    ranked = equity.rank(turn)
    by_equity = turn.situation.running
    if bot == "sim" and by_equity:
        if endgame.obstacle(turn) is None:
            advice = _by_endgame(turn, included, allowance)
        else:
            advice = _by_simulation(turn, n, ranked, included, seed, allowance)
        if advice is not None:
            return advice
    return _by_equity(turn, n, ranked, included, complete=by_equity and bot == "equity")


def _named(turn: Turn, action: Packed) -> Move | Pass:
    return unpack(turn.position, action, turn.situation.draw(action) if turn.position.rules.open_bag else "")


def _by_score(turn: Turn, n: int, included: Included) -> Advice:
    moves = turn.situation.best_moves(n, Move._from_kernel)
    choices = [Choice(move, move.score or 0, move.score or 0) for move in moves]
    gaining = sum([choice.score >= 0 for choice in choices])
    if gaining < n:
        choices.insert(gaining, Choice(stuck(turn), 0, 0))
    others = [Choice(named, action.score, action.score) for action, named in included]
    return Advice("score", tuple(choices[:n]), tuple(others), turn.situation.running)


def _by_equity(turn: Turn, n: int, ranked: dict[Packed, int], included: Included, complete: bool) -> Advice:
    choices = [Choice(_named(turn, action), action[3], ranked[action] / 1000) for action in islice(ranked, n)]
    others = [Choice(named, action.score, turn.situation.equity(action) / 1000) for action, named in included]
    return Advice("equity", tuple(choices), tuple(others), complete)


def _by_endgame(turn: Turn, included: Included, allowance: int) -> Advice | None:
    lines = endgame.search(turn, allowance, [action for action, _ in included])
    if not lines:
        return None
    variation = endgame.variation(turn, lines[0].actions)

    def choice(named: Move | Pass, line: endgame.Line) -> Choice:
        reply = bare_move(line.actions[1]) if len(line.actions) > 1 and line.actions[1][4] else None
        return Choice(named, line.actions[0][3], line.margin, reply=reply)

    others = [choice(named, line) for (_, named), line in zip(included, lines[1:], strict=True)]
    exact = all(line.exact for line in lines)
    return Advice("endgame", (choice(variation[0], lines[0]),), tuple(others), exact, variation)


def _by_simulation(
    turn: Turn, n: int, ranked: dict[Packed, int], included: Included, seed: int, allowance: int
) -> Advice | None:
    situation = turn.situation
    own = list(islice(ranked, simulation.field_size(turn)))
    asked: list[Packed] = [action for action, _ in included]
    runners = {action: simulation.Runner(action, situation.equity(action) / 1000) for action in own + asked}
    field, guests = [runners[action] for action in own], [runners[action] for action in asked]
    winner, favourite = simulation.race(turn, field, guests, seed, allowance), field[0]
    if not favourite.margins:
        return None

    def choice(named: Move | Pass, runner: simulation.Runner) -> Choice:
        value, interval = simulation.estimate(runner, favourite)
        ends = None if interval is None else (round(interval[0], 1), round(interval[1], 1))
        reply = None if runner.reply is None else bare_move(runner.reply)
        return Choice(named, runner.action[3], round(value, 1), ends, len(runner.margins), reply)

    def standing(runner: simulation.Runner) -> tuple[bool, int, float]:
        return runner is winner, len(runner.margins), runner.promise()

    leaders = sorted(field, key=standing, reverse=True)[:n]
    choices = [choice(_named(turn, runner.action), runner) for runner in leaders]
    choices[1:] = sorted(choices[1:], key=lambda choice: -choice.value)
    others = [choice(named, runners[action]) for action, named in included]
    # Running out of time is the usual end when time is the only allowance.
    control = turn.budget.control
    cut_short = situation.stopped and (turn.budget.nodes is not None or bool(control and control.stopped))
    return Advice("simulation", tuple(choices), tuple(others), not cut_short)
