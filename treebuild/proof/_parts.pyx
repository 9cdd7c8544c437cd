# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The checker's one loop that numpy cannot do quickly."""

from libc.stdint cimport int64_t, uint16_t


def first_weights(const uint16_t[:, ::1] feedback, const uint16_t[::1] members,
                  const int64_t[::1] weights, const int64_t[::1] ends, int64_t[::1] seen,
                  int64_t[:, ::1] out):
    """For each guess and set, sum the weights of the first member to give each feedback.

    The sets lie end to end in `members`, and `weights` runs alongside. `seen` is zeroed scratch
    space with an entry for each feedback. The caller has checked that every index is in range.
    """
    cdef Py_ssize_t guess, which, i, end
    cdef int64_t total, stamp = 0
    cdef const uint16_t* row
    cdef uint16_t tiles
    with nogil:
        for guess in range(feedback.shape[0]):
            row, i = &feedback[guess, 0], 0
            for which in range(ends.shape[0]):
                total, stamp, end = 0, stamp + 1, ends[which]
                while i < end:
                    tiles = row[members[i]]
                    total += weights[i] * (seen[tiles] != stamp)
                    seen[tiles] = stamp
                    i += 1
                out[guess, which] = total
