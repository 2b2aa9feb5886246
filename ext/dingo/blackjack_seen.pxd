# Black Jack with hidden cards: what the whole table sees, and what one hidden card adds to it.
#
# A card is its place in the order 0, 1, S, 2, 3..., along which scores never fall. A set has a bit for each place.
from libc.stdint cimport uint64_t

from calcula.ext.core.machine cimport below, bit
from calcula.ext.dingo.bits cimport size_of


cdef enum:
    SEATS = 4
    PLACES = 33
    S_PLACE = 2
    NOBODY = -1


cdef enum Ruling:
    DRAW, CALL, OPEN


cdef struct Seen:
    uint64_t unseen  # The cards that are not face up.
    int players, target, mover
    int left  # Players still in.
    int out  # The other seats, as bits.
    int draws
    int super_mat  # The seat that shows S.
    int totals[SEATS]  # Face up, with S as 1.
    int last[SEATS]  # The card that each seat drew last, or NOBODY.


cdef struct HandOdds:
    # Counts of the cards that the mover cannot see.
    int score, unseen
    int safe  # Those that it could draw and stay in.
    # For each other seat, clockwise: those with which it would be in, ahead of the mover, and level. 0 if it is out.
    int possible[SEATS - 1]
    int ahead[SEATS - 1]
    int level[SEATS - 1]
    double share  # Of a call, if the others' cards were independent and told nothing.


cdef inline int worth(int card) noexcept nogil:
    return card - (card >= S_PLACE)


cdef inline uint64_t fitting(int room) noexcept nogil:
    # The cards that are worth at most `room`.
    return 0 if room < 0 else 1 if room == 0 else below(min(room + 2, <int>PLACES))


cdef inline int score_with(const Seen* seen, int seat, int card) noexcept nogil:
    # For a hidden card that leaves the seat in.
    return min(seen.totals[seat] + worth(card) + (card == S_PLACE or seat == seen.super_mat), seen.target)


cdef inline uint64_t passing(const Seen* seen, int seat, int score) noexcept nogil:
    # The hidden cards with which a seat would have more than `score`, were it still in.
    cdef int lead = score - seen.totals[seat] - (seat == seen.super_mat)
    if score >= seen.target:
        return 0
    return ~(fitting(lead) ^ (bit(S_PLACE) if lead == 1 else 0))


cdef inline int start(Seen* seen, int players, int cards, int target) except -1:
    cdef int seat
    if not (2 <= players <= SEATS and players <= cards <= PLACES and target >= cards - 2):
        raise ValueError("players, cards or target out of range")
    seen.unseen, seen.players, seen.target, seen.left = below(cards), players, target, players
    seen.mover, seen.out, seen.draws, seen.super_mat = 0, 0, 0, NOBODY
    for seat in range(SEATS):
        seen.totals[seat], seen.last[seat] = 0, NOBODY
    return 0


cdef inline int seat_after(const Seen* seen, int seat) noexcept nogil:
    return seat + 1 if seat + 1 < seen.players else 0


cdef inline void advance(Seen* seen, int card, int shown) noexcept nogil:
    # The mover draws `card`. If that puts it out, `shown` is its hidden card, and otherwise NOBODY.
    seen.unseen &= ~bit(card)
    seen.totals[seen.mover] += worth(card)
    seen.last[seen.mover] = card
    seen.draws += 1
    if card == S_PLACE:
        seen.super_mat = seen.mover
    if shown != NOBODY:
        seen.unseen &= ~bit(shown)
        seen.out |= 1 << seen.mover
        seen.left -= 1
    seen.mover = seat_after(seen, seen.mover)
    while seen.out >> seen.mover & 1:
        seen.mover = seat_after(seen, seen.mover)


cdef inline bint busts(const Seen* seen, int hidden, int card) noexcept nogil:
    return seen.totals[seen.mover] + worth(hidden) + worth(card) > seen.target


cdef inline int stock_size(const Seen* seen) noexcept nogil:
    return size_of(seen.unseen) - seen.left


cdef inline Ruling look(const Seen* seen, int hidden, HandOdds* odds) noexcept nogil:
    # The action that the rules force, or that cannot be worse than the other. `odds` is whole only if it is OPEN.
    cdef uint64_t possible, unseen = seen.unseen & ~bit(hidden)
    cdef int rival, seat = seen.mover
    odds.unseen = size_of(unseen)
    if odds.unseen < seen.left:
        return CALL
    if seen.last[seat] == NOBODY:
        return DRAW
    odds.safe = size_of(unseen & fitting(seen.target - seen.totals[seat] - worth(hidden)))
    if not odds.safe:
        return CALL
    odds.score, odds.share = score_with(seen, seat, hidden), 1
    for rival in range(seen.players - 1):
        seat = seat_after(seen, seat)
        possible = 0 if seen.out >> seat & 1 else unseen & fitting(seen.target - seen.totals[seat])
        odds.possible[rival] = size_of(possible)
        odds.ahead[rival] = size_of(possible & passing(seen, seat, odds.score))
        odds.level[rival] = size_of(possible & passing(seen, seat, odds.score - 1)) - odds.ahead[rival]
        if possible:
            odds.share *= 1 - (odds.ahead[rival] + 0.5 * odds.level[rival]) / odds.possible[rival]
    return CALL if odds.share == 1 else DRAW if odds.share == 0 else OPEN


cdef inline bint thumb_calls(const Seen* seen, int hidden) noexcept nogil:
    # The rule of thumb: a draw is taken to be worth an even share, if it does not bust.
    cdef HandOdds odds
    cdef Ruling ruling = look(seen, hidden, &odds)
    return odds.share * seen.left * odds.unseen >= odds.safe if ruling == OPEN else ruling == CALL


cdef inline double share_of_call(const Seen* seen, const int* hidden, int seat) noexcept nogil:
    cdef int other, theirs, level = 0, mine = score_with(seen, seat, hidden[seat])
    if seen.out >> seat & 1:
        return 0
    for other in range(seen.players):
        if not seen.out >> other & 1:
            theirs = score_with(seen, other, hidden[other])
            if theirs > mine:
                return 0
            level += theirs == mine
    return 1.0 / level
