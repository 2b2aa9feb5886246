from calcula.ext.dingo.rummy import Rummy

class Race(Rummy):
    def failures(self, held: int, unseen: int, turns: int) -> dict[int, int]: ...
