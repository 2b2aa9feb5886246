# Numbers the sets of k cards among 33 from 0 up, in the order of their masks, for any k up to 8.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from calcula.ext.dingo.bits cimport size_of


cdef struct Numbering:
    # A set's number is the total of C(card, its place from 1), tabulated for each third of the mask.
    uint32_t choose[34][10]
    uint32_t part[3][9][2048]  # By the third, the cards in the lower thirds, and the third's bits.
    uint8_t size[2048]


cdef inline void start_numbering(Numbering* numbering) noexcept nogil:
    cdef int n, k, third, lower, bits, top = 0
    for n in range(34):
        for k in range(10):
            numbering.choose[n][k] = (
                k == 0 if n == 0 or k == 0 else numbering.choose[n - 1][k - 1] + numbering.choose[n - 1][k]
            )
    for bits in range(2048):
        numbering.size[bits] = size_of(bits)
        top += bits >> top > 1
        for third in range(3):
            for lower in range(9):
                k = lower + numbering.size[bits]
                numbering.part[third][lower][bits] = 0 if not bits or k > 8 else (
                    numbering.part[third][lower][bits ^ 1 << top] + numbering.choose[11 * third + top][k]
                )


cdef inline uint32_t number_of(const Numbering* numbering, uint64_t cards) noexcept nogil:
    cdef int low = cards & 2047, middle = cards >> 11 & 2047
    cdef int lower = numbering.size[low]
    return (
        numbering.part[0][0][low]
        + numbering.part[1][lower][middle]
        + numbering.part[2][lower + numbering.size[middle]][cards >> 22]
    )
