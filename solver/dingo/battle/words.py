"""Why a table is captured, as a child would say it."""

from __future__ import annotations

from calcula.board.messages import Message, Phrase
from calcula.solver.dingo.battle.game import combination
from calcula.solver.dingo.cards import Cards, listed
from calcula.solver.dingo.spec import Setup


def reason(setup: Setup, table: Cards) -> Message:
    """As in `16 = 4 + 12`, for a table that is captured."""
    (*lower, highest), super_mat = combination(setup, table)
    if setup.game == "battle-run":
        text = Message("{cards} and {last} follow each other", cards=listed(lower), last=highest)
    elif setup.game == "battle-double":
        text = Phrase(f"{highest} = {setup['factor']} \N{MULTIPLICATION SIGN} {lower[0]}")
    else:
        text = Phrase(f"{highest} = {' + '.join(map(str, lower))}")
    return text if super_mat is None else Message("{sum}, with S as {value}", sum=text, value=super_mat)
