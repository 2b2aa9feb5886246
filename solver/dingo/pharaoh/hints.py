"""The hint: deal, or pay the highest card; then who is ahead, and everyone's chances."""

from __future__ import annotations

from typing import Any

from calcula.board.messages import Message, Plural
from calcula.ext.dingo.pulse import Exhausted, Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.pharaoh.answers import MOST_STATES, live_states, prospects, stated_tokens
from calcula.solver.dingo.pharaoh.game import paid, round_winner
from calcula.solver.dingo.reference import highest
from calcula.solver.dingo.report import Part, by_seat, players
from calcula.solver.dingo.spec import Finding, Request


def _standing(tokens: tuple[int, ...]) -> Message:
    ahead = highest(tokens)
    if not all(tokens):
        return Plural(
            "The game is over: {players} wins.",
            "The game is over: {players} win.",
            count=len(ahead),
            players=players(ahead),
        )
    if len(ahead) == len(tokens):
        return Message("Nobody is ahead.")
    return Message("In the lead: {players}.", players=players(ahead))


def hint(request: Request) -> Finding:
    tokens, cards = stated_tokens(request), request["cards"]
    report: list[Part] = []
    answer: dict[str, Any] = {"best": "deal" if all(tokens) else "stop"}
    if cards is not None:
        if not all(tokens):
            raise common.game_over("tokens")
        winner = round_winner(cards)
        before, tokens = tokens[winner], paid(tokens, winner)
        answer = {"best": "pay", "winner": winner, "tokens": tokens}
        report.append(
            Message(
                "Player {player} takes the round with {card}: {before} + {won} = {after} tokens.",
                player=winner + 1,
                card=cards[winner],
                before=before,
                won=len(tokens) - 1,
                after=tokens[winner],
            )
        )
    elif all(tokens):
        report.append(Message("Deal one card to each player."))
    report.append(_standing(tokens))
    columns: list[tuple[Message, Any]] = [(Message("tokens"), tokens)]
    note, complete = None, True
    try:
        request.pulse.check()
        if all(tokens) and live_states(tokens) > MOST_STATES:
            raise Exhausted
        answer |= prospects(tokens, request.pulse)
        columns.append((Message("chance to win"), map(request.chance, answer["share"])))
    except Exhausted:
        note = Message("with so many tokens, the chances are left out")
    except Stopped:
        complete = False
    report.append(by_seat(*columns))
    if answer.get("expected_rounds"):
        report.append(
            Message("Rounds left, on average: {rounds}.", rounds=request.amount(answer["expected_rounds"]))
        )
    if request["tokens"] is None:
        return Finding(
            "model", answer, report, note=Message("with the tokens of a new game"), complete=complete
        )
    return Finding("exact", answer, report, note=note, complete=complete)
