// Sorts rows of wide codes, each lane by itself, with a network of minima and maxima. Included by
// loops.hpp.

using Wide = Vec<std::uint16_t>;

TARGET inline void order(Wide& low, Wide& high) {
    const Wide least = lesser<std::uint16_t>(low, high);
    high = greater<std::uint16_t>(low, high);
    low = least;
}

// Batcher's odd-even merge of the two sorted halves of every kStep-th row in [kFirst, kEnd).
template <int kFirst, int kEnd, int kStep = 1>
TARGET TREEBUILD_INLINE void merge_halves(Wide* rows) {
    if constexpr (kFirst + 2 * kStep >= kEnd) {
        order(rows[kFirst], rows[kFirst + kStep]);
    } else {
        merge_halves<kFirst, kEnd, 2 * kStep>(rows);
        merge_halves<kFirst + kStep, kEnd, 2 * kStep>(rows);
        for (int i = kFirst + kStep; i + kStep < kEnd; i += 2 * kStep)
            order(rows[i], rows[i + kStep]);
    }
}

template <int kFirst, int kEnd>
TARGET TREEBUILD_INLINE void sort_rows(Wide* rows) {
    if constexpr (kEnd - kFirst > 1) {
        sort_rows<kFirst, (kFirst + kEnd) / 2>(rows);
        sort_rows<(kFirst + kEnd) / 2, kEnd>(rows);
        merge_halves<kFirst, kEnd>(rows);
    }
}

// Each lane's different codes. Runs of rows are sorted in registers, and merged two at a time: such
// merges sort runs just as comparisons sort items.
TARGET inline Wide count_sorted(const CodeRows& rows, const std::uint8_t* base) {
    using T = std::uint16_t;
    constexpr int kRun = 8;
    Wide sorted[kMaxSortedRows];
    const int runs = (rows.size + kRun - 1) / kRun;
    for (int first = 0; first < runs * kRun; first += kRun) {
        Wide run[kRun];  // The last word repeats to make up a run.
        for (int i = 0; i < kRun; ++i) {
            const std::uint8_t* row = base + rows.offsets[std::min(first + i, rows.size - 1)];
            run[i] = load<T>(row);
            prefetch(row, rows.ahead);
        }
        sort_rows<0, kRun>(run);
        for (int i = 0; i < kRun; ++i) sorted[first + i] = run[i];
    }
    // Batcher's merge sort, without the merges that reach past the end.
    for (int half = 1; half < runs; half *= 2)
        for (int step = half; step; step /= 2)
            for (int low = 0, high = step; high < runs; ++low, ++high) {
                if (bool(low & step) != (step < half) || (low ^ high) >= 2 * half) continue;
                Wide both[2 * kRun];
                for (int i = 0; i < kRun; ++i)
                    both[i] = sorted[low * kRun + i], both[kRun + i] = sorted[high * kRun + i];
                merge_halves<0, 2 * kRun>(both);
                for (int i = 0; i < kRun; ++i)
                    sorted[low * kRun + i] = both[i], sorted[high * kRun + i] = both[kRun + i];
            }
    const Wide one = splat<T>(1);
    Wide total = one;
    for (int i = 1; i < runs * kRun; ++i) total = total + lesser<T>(sorted[i] ^ sorted[i - 1], one);
    return total;
}
