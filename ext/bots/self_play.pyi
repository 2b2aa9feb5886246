from calcula.ext.bots.situation import Situation

def play(
    situation: Situation, breadth: dict[str, int], seed: int, exploration: int
) -> tuple[int, bytearray, list[list[int]]]: ...
