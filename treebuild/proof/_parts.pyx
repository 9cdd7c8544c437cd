# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The checker's one loop that numpy cannot do quickly."""

from libc.stdint cimport int64_t, uint16_t
from libc.stdlib cimport calloc, free

cdef enum:
    FEEDBACKS = 59049  # 3 ** 10


def first_weights(const uint16_t[:, ::1] feedback, const uint16_t[::1] members,
                  const int64_t[::1] weights, const int64_t[::1] ends, int64_t[:, ::1] out):
    """For each set and guess, sum the weights of the first member to give each feedback.

    The sets lie end to end in `members`, and `weights` runs alongside. Guesses go two at a time,
    for speed. The caller has checked that every index is in range.
    """
    cdef Py_ssize_t guesses = feedback.shape[0], a, b, which, i, tiles_a, tiles_b
    cdef const uint16_t *row_a
    cdef const uint16_t *row_b
    cdef int64_t total_a, total_b, weight, stamp = 0
    # For each feedback, the stamp of the last set that gave it. Stamps only rise.
    cdef int64_t* seen = <int64_t*>calloc(2 * FEEDBACKS, sizeof(int64_t))
    if not seen:
        raise MemoryError
    with nogil:
        for a in range(0, guesses, 2):
            b = min(a + 1, guesses - 1)
            row_a, row_b = &feedback[a, 0], &feedback[b, 0]
            for which in range(ends.shape[0]):
                total_a, total_b, stamp = 0, 0, stamp + 1
                for i in range(ends[which - 1] if which else 0, ends[which]):
                    tiles_a, tiles_b = row_a[members[i]], row_b[members[i]]
                    weight = weights[i]
                    # The shift gives all ones for an older stamp, and 0 for this set's.
                    total_a += weight & ((seen[tiles_a] - stamp) >> 63)
                    total_b += weight & ((seen[FEEDBACKS + tiles_b] - stamp) >> 63)
                    seen[tiles_a] = seen[FEEDBACKS + tiles_b] = stamp
                out[which, a], out[which, b] = total_a, total_b
    free(seen)
