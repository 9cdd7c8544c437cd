// Sixty-four bytes at a time. Only these functions are built for AVX-512.
#include "scan/kernels/kernel.hpp"

#ifdef TREEBUILD_X86
#include <immintrin.h>

#include <cstring>

#define TARGET __attribute__((target("avx512bw")))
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

TARGET inline Vec<std::uint8_t> shuffle(const std::uint8_t* table, Vec<std::uint8_t> index) {
    const auto sixteen = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    const auto repeated = _mm512_maskz_broadcast_i32x4(0xFFFF, sixteen);
    return Vec<std::uint8_t>(_mm512_shuffle_epi8(repeated, __m512i(index)));
}

#include "scan/kernels/loops.hpp"

}  // namespace

const Kernel kAvx512Kernel = {"avx512", 46, kNarrow, kWide, intersect, sift};

}  // namespace treebuild
#endif
