"""The Python face of the endgame's search."""
from libc.stdint cimport int64_t

from calcula.ext.bots.endgame cimport Endgame, best_action, release_endgame, start_endgame
from calcula.ext.bots.game_state cimport Action, GameState, end_turn, lay
from calcula.ext.bots.situation cimport Situation, action_tuple, read_action


cdef class EndgameSolver:
    cdef Situation situation
    cdef GameState root
    cdef Endgame endgame

    def __cinit__(self, Situation situation not None):
        self.situation = situation
        situation.deal_sample(&self.root, 0, 0)
        start_endgame(&self.endgame, situation.finder, &self.root)

    def __dealloc__(self):
        release_endgame(&self.endgame)

    def solve(self, int64_t width, list opening not None):
        """The endgame after the `opening` actions: (margin, variation, whether exact). None if cut short."""
        cdef GameState game = self.root
        cdef Action action
        cdef int64_t doubts = self.endgame.doubts
        self.endgame.width = width
        variation = []
        while not game.over:
            if len(variation) < len(opening):
                action = read_action(opening[len(variation)])
            else:
                with nogil:
                    best_action(&self.endgame, &game, &action)
                self.situation.check()
                if not self.situation.running:
                    return None
            variation.append(action_tuple(&action))
            lay(&game, &action)
            end_turn(&game, &action)
        return game.points[0] - game.points[1], variation, self.endgame.doubts == doubts
