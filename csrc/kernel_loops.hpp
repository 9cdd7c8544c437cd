// The loops of kernel.hpp, written once. Each kernel_*.cpp includes this file in an unnamed
// namespace after it defines TARGET, kBytes, Vec<T>, lesser, where_zero, any and nonzero_lanes.
// One that has byte shuffles also defines SHUFFLE, shuffle and kGroup.

template <class T>
TARGET inline Vec<T> load(const std::uint8_t* from) {
    Vec<T> value;
    std::memcpy(&value, from, kBytes);
    return value;
}

template <class T>
TARGET inline Vec<T> splat(unsigned value) {
    return Vec<T>{} + T(value);
}

// The codes of four words. A table of words is read a few rows from each block, which processors
// do not foresee, so this asks for the next block's.
template <class T, bool kSummed>
TARGET inline void four_codes(const Rows& rows, const std::uint8_t* base, int first, Vec<T>* out) {
    const int terms = kSummed ? rows.terms : 1;
    const std::uint32_t* offsets = rows.offsets + first * terms;
    for (int i = 0; i < 4; ++i) {
        out[i] = load<T>(base + offsets[i]);
        if (!kSummed) prefetch(base + offsets[i], rows.block_bytes);
    }
    for (int t = 1; t < terms; ++t)
        for (int i = 0; i < 4; ++i) out[i] = out[i] + load<T>(base + offsets[4 * t + i]);
}

template <class T>
TARGET inline void four_codes(const Rows& rows, const std::uint8_t* base, int first, Vec<T>* out) {
    if (rows.terms > 1) return four_codes<T, true>(rows, base, first, out);
    four_codes<T, false>(rows, base, first, out);
}

template <class T>
TARGET void fill(const Rows& rows, int block, std::uint8_t* out) {
    constexpr std::size_t kRow = kBlock * sizeof(T);
    const Rows in = rows;
    for (int i = 0; i < in.size; i += 4)
        for (std::size_t at = 0; at < kRow; at += kBytes) {
            Vec<T> codes[4];
            four_codes<T>(in, in.data + block * in.block_bytes + at, i, codes);
            for (int j = 0; j < 4; ++j)
                if (i + j < in.size) std::memcpy(out + (i + j) * kRow + at, &codes[j], kBytes);
        }
}

// What is left of `room` in each lane after the losses. Compares four words at a time with all
// earlier ones: the least XOR is zero exactly for a repeat.
template <class T, bool kSummed>
TARGET inline Vec<T> spend(const Rows& rows, const std::uint8_t* base, const Vec<T>* weights,
                           Vec<T> room) {
    Vec<T> earlier[kMaxPairRows];
    for (int i = 0; i < rows.size; i += 4) {
        Vec<T> codes[4];
        four_codes<T, kSummed>(rows, base, i, codes);
        const Vec<T> a = codes[0], b = codes[1], c = codes[2], d = codes[3];
        Vec<T> near_a = splat<T>(1), near_b = b ^ a, near_c = lesser<T>(c ^ a, c ^ b);
        Vec<T> near_d = lesser<T>(d ^ a, lesser<T>(d ^ b, d ^ c));
        for (int j = 0; j < i; j += 2) {
            const Vec<T> x = earlier[j], y = earlier[j + 1];
            near_a = lesser<T>(near_a, lesser<T>(a ^ x, a ^ y));
            near_b = lesser<T>(near_b, lesser<T>(b ^ x, b ^ y));
            near_c = lesser<T>(near_c, lesser<T>(c ^ x, c ^ y));
            near_d = lesser<T>(near_d, lesser<T>(d ^ x, d ^ y));
        }
        earlier[i] = a, earlier[i + 1] = b, earlier[i + 2] = c, earlier[i + 3] = d;
        room = room - lesser<T>(room, where_zero<T>(near_a, weights[i]));
        room = room - lesser<T>(room, where_zero<T>(near_b, weights[i + 1]));
        room = room - lesser<T>(room, where_zero<T>(near_c, weights[i + 2]));
        room = room - lesser<T>(room, where_zero<T>(near_d, weights[i + 3]));
        if (!any<T>(room)) break;
    }
    return room;
}

template <class T, bool kSummed>
TARGET int find_in(const Rows& rows, const std::uint8_t* weights, unsigned limit,
                   const Lanes* lanes, int block, int end, Hits& hits) {
    constexpr int kWidth = kBytes / sizeof(T);
    constexpr Lanes kVector = ~Lanes{0} >> (kBlock - kWidth);
    const Rows in = rows;
    Vec<T> spread[kMaxPairRows];
    for (int i = 0; i < (in.size + 3) / 4 * 4; ++i) spread[i] = splat<T>(weights[i]);
    const Vec<T> full = splat<T>(limit);
    for (; block < end; ++block) {
        Lanes found = 0;
        for (int first = 0; first < kBlock; first += kWidth) {
            if (!(lanes[block] >> first & kVector)) continue;
            const std::uint8_t* base = in.data + block * in.block_bytes + first * sizeof(T);
            const Vec<T> room = spend<T, kSummed>(in, base, spread, full);
            if (!any<T>(room)) continue;
            found |= nonzero_lanes<T>(room) << first;
            T left[kWidth];
            std::memcpy(left, &room, kBytes);
            for (int i = 0; i < kWidth; ++i) hits.loss[first + i] = std::uint16_t(limit - left[i]);
        }
        hits.lanes = found & lanes[block];
        if (hits.lanes) break;
    }
    return block;
}

template <class T>
TARGET int find(const Rows& rows, const std::uint8_t* weights, unsigned limit, const Lanes* lanes,
                int block, int end, Hits& hits) {
    return (rows.terms > 1 ? find_in<T, true> : find_in<T, false>)(rows, weights, limit, lanes,
                                                                   block, end, hits);
}

#ifdef SHUFFLE

// Each lane has a 256-bit set, as 32 vectors: a pair for each value of the code's high four bits.
// They are filled kGroup pairs at a time, as many as stay in registers.
TARGET void count(const Rows& rows, int block, std::uint16_t* parts) {
    using V = Vec<std::uint8_t>;
    constexpr int kChunk = 96;
    alignas(16) static const std::uint8_t kBit[32] = {0, 0, 0, 0, 0,  0,  0,  0,
                                                      1, 2, 4, 8, 16, 32, 64, 128};
    alignas(16) static const std::uint8_t kOnes[16] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                       1, 2, 2, 3, 2, 3, 3, 4};
    static const std::uint8_t kOnly[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255};
    const Rows in = rows;
    for (int first = 0; first < kBlock; first += kBytes) {
        const std::uint8_t* base = in.data + block * in.block_bytes + first;
        V seen[32] = {}, low[kChunk], high[kChunk], top[kChunk];
        for (int start = 0; start < in.size; start += kChunk) {
            const int size = in.size - start < kChunk ? in.size - start : kChunk;
            for (int i = 0; i < size; i += 4) {
                V codes[4];
                four_codes<std::uint8_t>(in, base, start + i, codes);
                for (int j = 0; j < 4; ++j) {
                    low[i + j] = shuffle(kBit + 8, codes[j] & 15);
                    high[i + j] = shuffle(kBit, codes[j] & 15);
                    top[i + j] = codes[j] >> 4;
                }
            }
            for (int group = 0; group < 16; group += kGroup) {
                V set[2 * kGroup];
                for (int j = 0; j < 2 * kGroup; ++j) set[j] = seen[2 * group + j];
                for (int i = 0; i < size; ++i)
                    for (int j = 0; j < kGroup; ++j) {
                        const V here = shuffle(kOnly + 15 - group - j, top[i]);
                        set[2 * j] |= low[i] & here;
                        set[2 * j + 1] |= high[i] & here;
                    }
                for (int j = 0; j < 2 * kGroup; ++j) seen[2 * group + j] = set[j];
            }
        }
        V total = {};  // At most 243.
        for (const V& bits : seen) total += shuffle(kOnes, bits & 15) + shuffle(kOnes, bits >> 4);
        for (int i = 0; i < kBytes; ++i) parts[first + i] = total[i];
    }
}

#else

TARGET void count(const Rows& rows, int block, std::uint16_t* parts) {
    const Rows in = rows;
    for (int first = 0; first < kBlock; first += kBytes) {
        const std::uint8_t* base = in.data + block * in.block_bytes + first;
        std::uint8_t seen[kBytes][256] = {};
        for (int i = 0; i < in.size; i += 4) {
            Vec<std::uint8_t> codes[4];
            four_codes<std::uint8_t>(in, base, i, codes);
            for (const auto& code : codes)
                for (int lane = 0; lane < kBytes; ++lane) seen[lane][code[lane]] = 1;
        }
        for (int lane = 0; lane < kBytes; ++lane) {
            std::uint8_t total = 0;  // At most 243.
            for (std::uint8_t one : seen[lane]) total = std::uint8_t(total + one);
            parts[first + lane] = total;
        }
    }
}

#endif

// Wide codes are too many for vector bit sets. Each lane gets a plain one.
TARGET void count_wide(const Rows& rows, int block, std::uint16_t* parts) {
    constexpr int kWidth = kBytes / 2;
    const Rows in = rows;
    const int words = in.code_count / 32 + 1;
    std::vector<std::uint32_t> storage(words * kWidth);
    auto* const seen = reinterpret_cast<std::uint32_t (*)[kWidth]>(storage.data());
    for (int first = 0; first < kBlock; first += kWidth) {
        const std::uint8_t* base = in.data + block * in.block_bytes + 2 * first;
        std::memset(seen, 0, words * sizeof seen[0]);
        for (int i = 0; i < in.size; i += 4) {
            Vec<std::uint16_t> codes[4];
            four_codes<std::uint16_t>(in, base, i, codes);
            std::uint16_t code[4][kWidth];
            std::memcpy(code, codes, sizeof code);
            for (const auto& row : code)
                for (int lane = 0; lane < kWidth; ++lane)
                    seen[row[lane] / 32][lane] |= 1u << row[lane] % 32;
        }
        std::uint32_t total[kWidth] = {};
        for (int word = 0; word < words; ++word)
            for (int lane = 0; lane < kWidth; ++lane) {
                std::uint32_t bits = seen[word][lane];
                bits -= bits >> 1 & 0x55555555;
                bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
                total[lane] += ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
            }
        for (int lane = 0; lane < kWidth; ++lane) parts[first + lane] = std::uint16_t(total[lane]);
    }
}

TARGET bool intersect(const std::uint8_t* chunks, std::size_t chunk_bytes, int count,
                      const std::uint32_t* offsets, int terms) {
    using T = std::uint8_t;
    // Four chunks at a time, which may run past `count` into chunks that are still empty.
    for (int chunk = 0; chunk < count; chunk += 4, chunks += 4 * chunk_bytes)
        for (int at = 0; at < 64; at += kBytes) {
            Vec<T> all[4] = {splat<T>(255), splat<T>(255), splat<T>(255), splat<T>(255)};
            for (int t = 0; t < terms; ++t)
                for (int i = 0; i < 4; ++i)
                    all[i] = all[i] & load<T>(chunks + i * chunk_bytes + offsets[t] + at);
            if (any<T>(all[0] | all[1] | all[2] | all[3])) return true;
        }
    return false;
}

constexpr Loops kNarrow = {fill<std::uint8_t>, find<std::uint8_t>, count};
constexpr Loops kWide = {fill<std::uint16_t>, find<std::uint16_t>, count_wide};
