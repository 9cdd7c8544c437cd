// The loops of kernel.hpp, written once. Each kernel includes this file in an unnamed
// namespace after it defines TARGET, kBytes, any, nonzero_lanes and what vector.hpp has.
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
// do not foresee, so this asks for a later block's.
template <class T, bool kSummed>
TARGET inline void four_codes(const CodeRows& rows, const std::uint8_t* base, int first,
                              Vec<T>* out) {
    const int terms = kSummed ? rows.terms : 1;
    const std::uint32_t* offsets = rows.offsets + first * terms;
    for (int i = 0; i < 4; ++i) {
        out[i] = load<T>(base + offsets[i]);
        if (!kSummed) prefetch(base + offsets[i], rows.ahead);
    }
    for (int t = 1; t < terms; ++t)
        for (int i = 0; i < 4; ++i) out[i] = out[i] + load<T>(base + offsets[4 * t + i]);
}

template <class T>
TARGET inline void four_codes(const CodeRows& rows, const std::uint8_t* base, int first,
                              Vec<T>* out) {
    if (rows.terms > 1) return four_codes<T, true>(rows, base, first, out);
    four_codes<T, false>(rows, base, first, out);
}

template <class T>
TARGET void fill(const CodeRows& rows, int block, std::uint8_t* out) {
    constexpr std::size_t kRow = kBlock * sizeof(T);
    const CodeRows in = rows;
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
TARGET inline Vec<T> spend(const CodeRows& rows, const std::uint8_t* base, const Vec<T>* weights,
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
TARGET int find_in(const CodeRows& rows, const std::uint8_t* weights, unsigned limit,
                   const Lanes* lanes, int block, int end, Hits& hits) {
    constexpr int kWidth = kBytes / sizeof(T);
    constexpr Lanes kVector = ~Lanes{0} >> (kBlock - kWidth);
    const CodeRows in = rows;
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
TARGET int find(const CodeRows& rows, const std::uint8_t* weights, unsigned limit,
                const Lanes* lanes, int block, int end, Hits& hits) {
    return (rows.terms > 1 ? find_in<T, true> : find_in<T, false>)(rows, weights, limit, lanes,
                                                                   block, end, hits);
}

// Tallies the lanes from `first` on, given their different codes up to the end of each class.
template <class T>
TARGET inline Lanes weigh(const Classes& classes, const Vec<T>* counts, int first,
                          std::uint32_t least, PartCounts& tally) {
    constexpr int kWidth = kBytes / sizeof(T);
    T counted[kWidth] = {};
    std::uint32_t kept[kWidth] = {}, enough = 0;
    for (int i = 0; i < classes.count; ++i) {
        std::memcpy(counted, &counts[i], kBytes);
        const std::uint32_t step = classes.weights[i] - classes.weights[i + 1];
        for (int lane = 0; lane < kWidth; ++lane) kept[lane] += step * counted[lane];
    }
    for (std::uint32_t sum : kept) enough |= sum >= least;
    if (!enough) return 0;
    for (int lane = 0; lane < kWidth; ++lane)
        tally.kept[first + lane] = kept[lane], tally.parts[first + lane] = counted[lane];
    for (int lane = 0; lane < kWidth; ++lane) counted[lane] = kept[lane] >= least;
    return nonzero_lanes<T>(load<T>(reinterpret_cast<const std::uint8_t*>(counted))) << first;
}

// Each lane has a plain bit set of its codes.
template <class T>
TARGET Lanes count_each(const CodeRows& rows, const Classes& classes, int block, Lanes lanes,
                        std::uint32_t least, PartCounts& tally) {
    constexpr int kWidth = kBytes / sizeof(T);
    const CodeRows in = rows;
    std::vector<std::uint32_t> storage;
    Lanes found = 0;
    for (int first = 0; first < kBlock; first += kWidth) {
        if (!(lanes >> first << (kBlock - kWidth))) continue;
        const std::uint8_t* base = in.data + block * in.block_bytes + first * sizeof(T);
        const int words = in.code_count / 32 + 1;
        storage.assign(words * kWidth, 0);
        auto* const seen = reinterpret_cast<std::uint32_t (*)[kWidth]>(storage.data());
        Vec<T> counts[kMaxClasses];
        for (int i = 0, done = 0; done < classes.count; ++done) {
            for (const int end = classes.ends[done]; i < end; ++i) {
                T code[kWidth];
                std::memcpy(code, base + in.offsets[i], kBytes);
                prefetch(base + in.offsets[i], in.ahead);
                for (int lane = 0; lane < kWidth; ++lane)
                    seen[code[lane] / 32][lane] |= 1u << code[lane] % 32;
            }
            T total[kWidth] = {};
            for (int word = 0; word < words; ++word)
                for (int lane = 0; lane < kWidth; ++lane) {
                    std::uint32_t bits = seen[word][lane];
                    bits -= bits >> 1 & 0x55555555;
                    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
                    total[lane] += T(((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
                }
            std::memcpy(&counts[done], total, kBytes);
        }
        found |= weigh<T>(classes, counts, first, least, tally);
    }
    return found & lanes;
}

#include "scan/kernels/network.hpp"

TARGET Lanes count_wide(const CodeRows& rows, const Classes& classes, int block, Lanes lanes,
                        std::uint32_t least, PartCounts& tally) {
    if (classes.count > 1 || rows.size > kMaxSortedRows)
        return count_each<std::uint16_t>(rows, classes, block, lanes, least, tally);
    const CodeRows in = rows;
    Lanes found = 0;
    for (int first = 0; first < kBlock; first += kBytes / 2) {
        if (!(lanes >> first << (kBlock - kBytes / 2))) continue;
        const Wide parts = count_sorted(in, in.data + block * in.block_bytes + 2 * first);
        found |= weigh<std::uint16_t>(classes, &parts, first, least, tally);
    }
    return found & lanes;
}

#ifdef SHUFFLE

#ifndef TREEBUILD_VBMI

// Sets a bit for each lane's code, if its high four bits are among the kGroup values from `group`
// on.
TARGET inline void mark(Vec<std::uint8_t> code, int group, Vec<std::uint8_t>* set) {
    alignas(16) static const std::uint8_t kBit[32] = {0, 0, 0, 0, 0,  0,  0,  0,
                                                      1, 2, 4, 8, 16, 32, 64, 128};
    const auto low = shuffle(kBit + 8, code & 15), high = shuffle(kBit, code & 15);
    for (int j = 0; j < kGroup; ++j) {
#ifdef __wasm_simd128__  // There a shift and a shuffle each take two steps.
        const auto here = Vec<std::uint8_t>((code & 0xF0) == std::uint8_t(16 * (group + j)));
#else
        static const std::uint8_t kOnly[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255};
        const auto here = shuffle(kOnly + 15 - group - j, code >> 4);
#endif
        set[2 * j] |= low & here;
        set[2 * j + 1] |= high & here;
    }
}

TARGET inline Vec<std::uint8_t> count_ones(Vec<std::uint8_t> bits) {
    alignas(16) static const std::uint8_t kOnes[16] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                       1, 2, 2, 3, 2, 3, 3, 4};
    return shuffle(kOnes, bits & 15) + shuffle(kOnes, bits >> 4);
}

#endif

// Adds to `counts` the different codes of a group. Each lane has a bit for each, in as many vectors
// as stay in registers. If kAbove, also counts the words with codes from 128 up. Codes count from
// `lowest`.
template <bool kAbove>
TARGET inline void count_group(const CodeRows& rows, const std::uint8_t* base,
                               const Classes& classes, Vec<std::uint8_t> lowest, int group,
                               Vec<std::uint8_t>* counts, Vec<std::uint8_t>* above) {
    using V = Vec<std::uint8_t>;
    V set[2 * kGroup] = {}, higher = {};
    for (int i = 0, done = 0; done < classes.count; ++done) {
        for (const int end = classes.ends[done]; i < end; ++i) {
            const V code = load<std::uint8_t>(base + rows.offsets[i]) - lowest;
            if (kAbove) prefetch(base + rows.offsets[i], rows.ahead);
            mark(code, group, set);
            if (kAbove) higher = code >= 128 ? higher + 1 : higher;
        }
        V ones = counts[done];
        for (const V bits : set) ones += count_ones(bits);
        counts[done] = ones;  // At most 243.
        if (kAbove) above[done] = higher;
    }
}

// Codes from 128 up are rare: see Game::addends. Most blocks fall short even if every word with one
// is taken for a part of its own, and that saves half of the work.
TARGET Lanes count_narrow(const CodeRows& rows, const Classes& classes, int block, Lanes lanes,
                          std::uint32_t least, PartCounts& tally) {
    using T = std::uint8_t;
    using V = Vec<T>;
    const CodeRows in = rows;
    Lanes found = 0;
    for (int first = 0; first < kBlock; first += kBytes) {
        if (!(lanes >> first << (kBlock - kBytes))) continue;
        const std::uint8_t* base = in.data + block * in.block_bytes + first;
        V counts[kMaxClasses], most[kMaxClasses];
        for (int i = 0; i < classes.count; ++i) counts[i] = V{};
        V lowest = splat<T>(255);  // Letters that every word has raise all the codes.
        for (int i = 0; i < in.size; ++i) lowest = lesser<T>(lowest, load<T>(base + in.offsets[i]));
        count_group<true>(in, base, classes, lowest, 0, counts, most);
        int group = kGroup;
        for (; 16 * group < in.code_count; group += kGroup) {
            if (group == 8 && in.size < 256) {
                for (int i = 0; i < classes.count; ++i) most[i] += counts[i];
                if (!(weigh<T>(classes, most, first, least, tally) & lanes)) break;
            }
            count_group<false>(in, base, classes, lowest, group, counts, most);
        }
        if (16 * group >= in.code_count) found |= weigh<T>(classes, counts, first, least, tally);
    }
    return found & lanes;
}

#else
constexpr auto count_narrow = count_each<std::uint8_t>;
#endif

// A count that runs over starts again at 0, which only makes it too low.
TARGET void crowding(const std::uint8_t* codes, int size, int code_count, int most,
                     std::uint8_t* out) {
    using T = std::uint8_t;
    constexpr int kAtOnce = 7;
    for (int first = 0; first < kBlock; first += kBytes) {
        Vec<T> beyond{};
        for (int code = 0; code < code_count; code += kAtOnce) {
            Vec<T> sizes[kAtOnce] = {};
            for (int i = 0; i < size; ++i) {
                const Vec<T> own = load<T>(codes + i * kBlock + first) - splat<T>(code);
                for (int j = 0; j < kAtOnce; ++j)
                    sizes[j] = sizes[j] + where_zero<T>(own ^ splat<T>(j), splat<T>(1));
            }
            for (const Vec<T>& part : sizes)
                beyond = beyond + part - lesser<T>(part, splat<T>(most));
        }
        std::memcpy(out + first, &beyond, kBytes);
    }
}

// So many chunks at a time, which may run past `count` into chunks that are still empty.
template <int kChunks>
TARGET inline bool intersect_by(const std::uint8_t* chunks, std::size_t chunk_bytes, int count,
                                const std::uint32_t* offsets, int terms) {
    using T = std::uint8_t;
    for (int chunk = 0; chunk < count; chunk += kChunks, chunks += kChunks * chunk_bytes)
        for (int at = 0; at < 64; at += kBytes) {
            Vec<T> all[4] = {splat<T>(255)};
            for (int i = 1; i < kChunks; ++i) all[i] = all[0];
            for (int t = 0; t < terms; ++t) {
                // The first few rows usually leave nothing.
                if (kChunks > 1 && t == 5 && !any<T>(all[0] | all[1] | all[2] | all[3])) break;
                for (int i = 0; i < kChunks; ++i)
                    all[i] = all[i] & load<T>(chunks + i * chunk_bytes + offsets[t] + at);
            }
            if (any<T>(all[0] | all[1] | all[2] | all[3])) return true;
        }
    return false;
}

TARGET bool intersect(const std::uint8_t* chunks, std::size_t chunk_bytes, int count,
                      const std::uint32_t* offsets, int terms) {
    if (count == 1) return intersect_by<1>(chunks, chunk_bytes, count, offsets, terms);
    return intersect_by<4>(chunks, chunk_bytes, count, offsets, terms);
}

// It is here because compilers count bits in one step where the instruction set allows. A width of
// 0 stands for any.
template <int kWidth>
TARGET inline int sift_in(const std::uint64_t* const* sides, int count, int size, int least,
                          std::uint64_t* bits, int* sizes) {
    const int width = kWidth ? kWidth : (size + 63) / 64;
    for (int i = 0; i < width; ++i) bits[i] = ~std::uint64_t{0};
    bits[width - 1] >>= 64 * width - size;
    sizes[0] = least ? size : 0;
    for (int i = 0; !least && i < width; ++i) {
        std::uint64_t most = bits[i];
        for (int j = 0; j < count; ++j) most &= ~sides[j][i];
        sizes[0] += count_bits(bits[i] = most);
    }
    int groups = 1;
    for (int j = 0; least && j < count; ++j)
        // Each group keeps its larger side. The other side becomes a new one, if it is large
        // enough.
        for (int group = 0, end = groups; group < end; ++group) {
            const std::uint64_t* const side = sides[j];
            std::uint64_t *const own = bits + group * width, *const other = bits + groups * width;
            int with = 0;
            for (int i = 0; i < width; ++i) with += count_bits(own[i] & side[i]);
            const int fewer = std::min(with, sizes[group] - with);
            const std::uint64_t flip = -std::uint64_t{fewer != with};
            for (int i = 0; i < width; ++i) own[i] ^= other[i] = own[i] & (side[i] ^ flip);
            sizes[group] -= sizes[groups] = fewer;
            groups += fewer >= least;
        }
    return groups;
}

TARGET int sift(const std::uint64_t* const* sides, int count, int size, int least,
                std::uint64_t* bits, int* sizes) {
    const auto loop = size <= 64 ? sift_in<1> : size <= 128 ? sift_in<2> : sift_in<0>;
    return loop(sides, count, size, least, bits, sizes);
}

constexpr Loops kNarrow = {fill<std::uint8_t>, find<std::uint8_t>, count_narrow,
                           kWithCounts ? crowding : nullptr};
constexpr Loops kWide = {fill<std::uint16_t>, find<std::uint16_t>, count_wide, nullptr};
