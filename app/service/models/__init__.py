"""The Pydantic models of every query and reply: the source of the schemas and of the manual's tables.

They describe the protocol and do not police it. The operations check their own input, in two languages and
in microseconds, and accept a few spellings more; tests hold the two to each other.
"""

from typing import NamedTuple

from calcula.service.models import queries, replies


class Exchange(NamedTuple):
    query: type[queries.Query]
    reply: type[replies.Reply]


EXCHANGES = {
    "best": Exchange(queries.BestQuery, replies.BestReply),
    "moves": Exchange(queries.MovesQuery, replies.MovesReply),
    "count": Exchange(queries.CountQuery, replies.CountReply),
    "verify": Exchange(queries.VerifyQuery, replies.VerifyReply),
    "check": Exchange(queries.CheckQuery, replies.CheckReply),
    "play": Exchange(queries.PlayQuery, replies.PlayReply),
    "hint": Exchange(queries.HintQuery, replies.HintReply),
    "parse": Exchange(queries.ParseQuery, replies.ParseReply),
    "format": Exchange(queries.FormatQuery, replies.FormatReply),
    "new_game": Exchange(queries.NewGameQuery, replies.GameReply),
    "act": Exchange(queries.ActQuery, replies.ActReply),
    "view": Exchange(queries.ViewQuery, replies.ViewReply),
    "undo": Exchange(queries.UndoQuery, replies.GameReply),
    "bot": Exchange(queries.BotQuery, replies.BotReply),
    "advise": Exchange(queries.AdviseQuery, replies.AdviseReply),
    "dingo": Exchange(queries.DingoQuery, replies.DingoReply),
    "info": Exchange(queries.InfoQuery, replies.InfoReply),
    "stop": Exchange(queries.StopQuery, replies.StopReply),
}
