from calcula.ext.bots.situation import Situation, _Action

MAX_TURNS: int

def look_ahead(
    situation: Situation, action: _Action, turns: int, floor: int | None
) -> tuple[int, int, int, list[_Action]] | None: ...
