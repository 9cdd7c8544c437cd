# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The checker's two loops that numpy cannot do quickly. It has checked that indices are in range."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef enum:
    WIDE = 16  # Integers in a row of bits, which has one bit for each of 1,024 sets.
    DIGITS = 8  # Binary digits in a counter.

ctypedef struct Part:
    uint64_t sets[WIDE]  # Those with a word in the part.
    bint seen


def overflows(const uint16_t[:, ::1] table, Py_ssize_t feedbacks, const int64_t[::1] words,
              const uint64_t[:, ::1] holders, const uint64_t[:, ::1] start, uint64_t[:, ::1] out):
    """For each guess, mark the sets whose counter overflows when it adds one for each part.

    `holders[i]` marks the sets that hold `words[i]`, and `start[d]` is digit d of each counter.
    The part that wins, the last of the `feedbacks`, counts twice. `out` starts empty.
    """
    cdef Py_ssize_t guess, i, k, digit, found
    cdef uint64_t counter[DIGITS][WIDE]
    cdef uint64_t carry[WIDE]
    cdef Part* part
    cdef Part* parts = <Part*>calloc(feedbacks, sizeof(Part))
    cdef Part** made = <Part**>calloc(feedbacks + 1, sizeof(Part*))
    try:
        if not parts or not made:
            raise MemoryError
        with nogil:
            for guess in range(table.shape[0]):
                found = 0
                for i in range(words.shape[0]):
                    part = &parts[table[guess, words[i]]]
                    if not part.seen:
                        memcpy(part.sets, &holders[i, 0], sizeof(carry))
                        part.seen, made[found] = True, part
                        found += 1
                    for k in range(WIDE):
                        part.sets[k] |= holders[i, k]
                made[found] = &parts[feedbacks - 1]
                found += made[found].seen

                memcpy(counter, &start[0, 0], sizeof(counter))
                for i in range(found):
                    made[i].seen = False
                    memcpy(carry, made[i].sets, sizeof(carry))
                    for digit in range(DIGITS):
                        for k in range(WIDE):
                            counter[digit][k] ^= carry[k]
                            carry[k] &= ~counter[digit][k]
                    for k in range(WIDE):
                        out[guess, k] |= carry[k]
    finally:
        free(parts)
        free(made)


def first_weights(const uint16_t[:, ::1] table, const int64_t[::1] guesses,
                  const uint16_t[::1] members, const int64_t[::1] weights, int64_t[::1] out):
    """Add to `out[guess]`, for each of the guesses, the weight of each part's first member."""
    cdef Py_ssize_t g, i
    cdef uint8_t[65536] seen
    cdef const uint16_t* row
    with nogil:
        for g in range(guesses.shape[0]):
            row = &table[guesses[g], 0]
            for i in range(members.shape[0]):
                seen[row[members[i]]] = 0
            for i in range(members.shape[0]):
                out[guesses[g]] += weights[i] * (1 - seen[row[members[i]]])
                seen[row[members[i]]] = 1
