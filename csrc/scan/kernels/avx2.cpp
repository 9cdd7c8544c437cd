// Thirty-two bytes at a time. Only these functions are built for AVX2.
#include "scan/kernels/kernel.hpp"

#ifdef TREEBUILD_X86
#include <immintrin.h>

#include <cstring>

#define TARGET __attribute__((target("avx2")))
#define SHUFFLE

namespace treebuild {
namespace {

constexpr int kBytes = 32, kGroup = 4;
#include "scan/kernels/vector.hpp"

template <class T>
TARGET inline bool any(Vec<T> value) {
    return !_mm256_testz_si256(__m256i(value), __m256i(value));
}

template <class T>
TARGET inline Lanes nonzero_lanes(Vec<T> value) {
    const auto set = __m256i(value != 0);
    if (sizeof(T) == 1) return std::uint32_t(_mm256_movemask_epi8(set));
    const auto packed =
        _mm_packs_epi16(_mm256_castsi256_si128(set), _mm256_extracti128_si256(set, 1));
    return std::uint32_t(_mm_movemask_epi8(packed));
}

TARGET inline Vec<std::uint8_t> shuffle(const std::uint8_t* table, Vec<std::uint8_t> index) {
    const auto sixteen = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    return Vec<std::uint8_t>(
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(sixteen), __m256i(index)));
}

#include "scan/kernels/loops.hpp"

}  // namespace

const Kernel kAvx2Kernel = {"avx2", 68, kNarrow, kWide, intersect, sift};

}  // namespace treebuild
#endif
