// Sixty-four bytes at a time. Only these functions are built for AVX-512.
#include "scan/kernels/kernel.hpp"

#ifdef TREEBUILD_X86
#include <immintrin.h>

#include <cstring>

#ifdef TREEBUILD_VBMI
#define TARGET __attribute__((target("avx512bw,avx512vl,avx512vbmi,avx512bitalg,bmi")))
#else
#define TARGET __attribute__((target("avx512bw")))
#endif
#define SHUFFLE

namespace treebuild {
namespace {

constexpr int kBytes = 64, kGroup = 8;
#include "scan/kernels/vector.hpp"

template <class T>
TARGET inline Lanes nonzero_lanes(Vec<T> value) {
    if (sizeof(T) == 1) return _mm512_test_epi8_mask(__m512i(value), __m512i(value));
    return _mm512_test_epi16_mask(__m512i(value), __m512i(value));
}

template <class T>
TARGET inline bool any(Vec<T> value) {
    return nonzero_lanes<T>(value) != 0;
}

#ifdef TREEBUILD_VBMI

TARGET inline Vec<std::uint8_t> pick(__m512i table, __m512i index) {
    return Vec<std::uint8_t>(_mm512_maskz_permutexvar_epi8(~Lanes{0}, index, table));
}

// Sets the bits of 128 codes, as in loops.hpp. Five bits of a code pick a bit in one of four
// vectors, and the other three pick one of four such fours.
TARGET inline void mark(Vec<std::uint8_t> code, int group, Vec<std::uint8_t>* set) {
    const auto top = __m512i(Vec<std::uint16_t>(code) >> 5);
    for (int j = 0; j < 4; ++j) {
        const auto here =
            pick(_mm512_set1_epi64(std::int64_t(Lanes{255} << 8 * (group / 2 + j))), top);
        for (int i = 0; i < 4; ++i) {
            const auto bits = _mm512_maskz_set1_epi64(0x11 << i, std::int64_t(0x8040201008040201));
            set[4 * j + i] |= here & pick(bits, __m512i(code));
        }
    }
}

TARGET inline Vec<std::uint8_t> count_ones(Vec<std::uint8_t> bits) {
    return Vec<std::uint8_t>(_mm512_popcnt_epi8(__m512i(bits)));
}

#else

TARGET inline Vec<std::uint8_t> shuffle(const std::uint8_t* table, Vec<std::uint8_t> index) {
    const auto sixteen = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    const auto repeated = _mm512_maskz_broadcast_i32x4(0xFFFF, sixteen);
    return Vec<std::uint8_t>(_mm512_shuffle_epi8(repeated, __m512i(index)));
}

#endif

#include "scan/kernels/loops.hpp"

}  // namespace

#ifdef TREEBUILD_VBMI
const Kernel kVbmiKernel = {"vbmi", 42, kNarrow, kWide, intersect, sift};
#else
const Kernel kAvx512Kernel = {"avx512", 46, kNarrow, kWide, intersect, sift};
#endif

}  // namespace treebuild
#endif
