// Sixteen bytes at a time: NEON on Arm, SIMD128 in WebAssembly, SSE4.1 on x86-64. Elsewhere, what
// the compiler makes of vectors without shuffles.
#include <cstring>

#include "scan/kernels/kernel.hpp"

#if defined(TREEBUILD_X86)
#include <immintrin.h>
#define TARGET __attribute__((target("sse4.1")))
#define SHUFFLE
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define TARGET
#define SHUFFLE
#elif defined(__aarch64__) && defined(__GNUC__)
#include <arm_neon.h>
#define TARGET
#define SHUFFLE
#else
#define TARGET
#endif

namespace treebuild {
namespace {

constexpr int kBytes = 16;
#include "scan/kernels/vector.hpp"

#if defined(TREEBUILD_X86)

constexpr int kGroup = 4;

template <class T>
TARGET inline bool any(Vec<T> value) {
    return !_mm_testz_si128(__m128i(value), __m128i(value));
}

template <class T>
TARGET inline Lanes nonzero_lanes(Vec<T> value) {
    const auto set = __m128i(value != 0);
    return std::uint32_t(_mm_movemask_epi8(sizeof(T) == 1 ? set : _mm_packs_epi16(set, __m128i{})));
}

TARGET inline Vec<std::uint8_t> shuffle(const std::uint8_t* table, Vec<std::uint8_t> index) {
    const auto sixteen = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    return Vec<std::uint8_t>(_mm_shuffle_epi8(sixteen, __m128i(index)));
}

#elif defined(__wasm_simd128__)

constexpr int kGroup = 4;

template <class T>
inline bool any(Vec<T> value) {
    return wasm_v128_any_true(v128_t(value));
}

template <class T>
inline Lanes nonzero_lanes(Vec<T> value) {
    const auto set = v128_t(value != 0);
    return std::uint32_t(sizeof(T) == 1 ? wasm_i8x16_bitmask(set) : wasm_i16x8_bitmask(set));
}

inline Vec<std::uint8_t> shuffle(const std::uint8_t* table, Vec<std::uint8_t> index) {
    return Vec<std::uint8_t>(wasm_i8x16_swizzle(wasm_v128_load(table), v128_t(index)));
}

#else
#include "scan/kernels/lanes.hpp"
#ifdef SHUFFLE

constexpr int kGroup = 8;  // NEON has twice the registers.

inline Vec<std::uint8_t> shuffle(const std::uint8_t* table, Vec<std::uint8_t> index) {
    return Vec<std::uint8_t>(vqtbl1q_u8(vld1q_u8(table), uint8x16_t(index)));
}

#endif
#endif

#include "scan/kernels/loops.hpp"

}  // namespace

const Kernel kPortableKernel = {"portable", 68, kNarrow, kWide, intersect, sift};

}  // namespace treebuild
