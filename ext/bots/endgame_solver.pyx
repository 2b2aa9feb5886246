"""The Python face of the endgame's search."""
from libc.stdint cimport int64_t
from libc.string cimport memset

from calcula.ext.bots.endgame cimport Endgame, Podium, Ranked, rank_actions, release_endgame, start_endgame
from calcula.ext.bots.endgame_moves cimport MAX_LISTED
from calcula.ext.bots.game_state cimport Action, GameState, end_turn, lay
from calcula.ext.bots.situation cimport Situation, action_tuple, read_action
from calcula.ext.search.query cimport NO_SCORE

UNBOUNDED = NO_SCORE * 3 // 4  # Beyond every value, with room for the scores that shift a window.
FULL_WIDTH = MAX_LISTED


cdef enum:
    MAX_PLACES = 100


cdef class EndgameSolver:
    """One position and those that follow it. What one search learns serves the next."""

    cdef Situation situation
    cdef GameState root
    cdef Endgame endgame

    def __cinit__(self, Situation situation not None):
        self.situation = situation
        situation.deal_sample(&self.root, 0, 0)
        start_endgame(&self.endgame, situation.finder, &self.root)

    def __dealloc__(self):
        release_endgame(&self.endgame)

    cdef GameState _after(self, list opening) except *:
        cdef GameState game = self.root
        cdef Action action
        for given in opening:
            action = read_action(given)
            lay(&game, &action)
            end_turn(&game, &action)
        return game

    def is_over(self, list opening not None):
        return self._after(opening).over

    def rank(self, list opening not None, int64_t alpha, int64_t beta, int64_t width, int n):
        """After the `opening` actions, the `n` best that are worth more than `alpha`, as (value, action).

        A value that reaches `beta` ends the search, and is a lower bound. A search that is cut short gives the
        best of those that it tried. The flag says that `width` left out no move that mattered.
        """
        cdef GameState game = self._after(opening)
        cdef Ranked places[MAX_PLACES]
        cdef Podium podium = Podium(&places[0], n, 0)
        cdef int64_t doubts = self.endgame.doubts
        cdef Action action
        if game.over or not 0 < n <= MAX_PLACES or alpha >= beta:
            raise ValueError("nothing to rank")
        self.endgame.width = width
        with nogil:
            rank_actions(&self.endgame, &game, alpha, beta, &podium)
        self.situation.check()
        memset(&action, 0, sizeof(action))
        ranked = []
        for index in range(podium.count):
            action.move = places[index].move
            ranked.append((places[index].value, action_tuple(&action)))
        return ranked, self.endgame.doubts == doubts
