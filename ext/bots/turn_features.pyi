from calcula.ext.bots.situation import Situation, _Action

def describe_turn(
    situation: Situation, action: _Action, totals: list[int], leave: str
) -> tuple[bytes, str, int]: ...
