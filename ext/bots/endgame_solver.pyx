"""The Python face of the endgame's search."""
from libc.stdint cimport int64_t
from libc.string cimport memset

from calcula.ext.bots.endgame cimport Endgame, Podium, Ranked, rank_actions, release_endgame, start_endgame
from calcula.ext.bots.endgame_lanes cimport Stage, advance, start_stage
from calcula.ext.bots.endgame_last_tile cimport last_tile_falls_short
from calcula.ext.bots.endgame_moves cimport MAX_LISTED, Catalogue, Supply, find_way_out, supply_of, symbols_laid
from calcula.ext.bots.game_state cimport Action, GameState, end_turn, lay
from calcula.ext.bots.situation cimport Situation, action_tuple, read_action
from calcula.ext.core.grid cimport rack_size
from calcula.ext.search.keeper cimport Record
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

    def follow_ups(self, list moves not None):
        """For tests. Each move keeps a tile, and comes with the least score that is wanted after it.

        Gives for each the best such score that goes out after it and a pass, or None; and if it keeps one tile,
        whether the search would say without playing it that there is none.
        """
        cdef Catalogue* catalogue = &self.endgame.catalogue
        cdef Stage stage, after, again
        cdef Action action
        cdef Record found
        cdef Supply stock
        start_stage(&stage, &self.root, &catalogue.stamps)
        answers = []
        for given, least in moves:
            action = read_action(given)
            advance(&stage, &action.move, &after)
            advance(&after, NULL, &again)
            stock = supply_of(stage.game.grid.stock) - symbols_laid(&action.move)
            falls_short = None
            if rack_size(&again.game.grid.rack) == 1:
                falls_short = last_tile_falls_short(catalogue, &stage, &action.move, stock, least)
            goes_out = find_way_out(catalogue, &again, least, NO_SCORE, &found)
            answers.append((found.score if goes_out else None, falls_short))
        self.situation.check()
        return answers
