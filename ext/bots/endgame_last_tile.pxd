# What a player's last tile can score after a move that keeps only that one, found without playing the move.
#
# When the opponent is stuck, nearly all positions of the search are of this kind, and nearly all offer nothing.
from libc.stdint cimport int64_t

from calcula.ext.bots.endgame_lanes cimport Stage
from calcula.ext.bots.endgame_moves cimport Catalogue, Supply
from calcula.ext.search.keeper cimport Record


# For a move that keeps one tile: true only if no move with that tile could then score `least`. `stock` is what the
# move leaves. The stage is changed meanwhile, and put back.
cdef bint last_tile_falls_short(
    Catalogue* catalogue, Stage* stage, const Record* move, Supply stock, int64_t least
) noexcept nogil
