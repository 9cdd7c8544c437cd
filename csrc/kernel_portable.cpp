// Sixteen bytes at a time, with no intrinsics: SSE2 on x86-64, NEON on Arm.
#include <cstring>

#include "kernel.hpp"

#define TARGET

namespace treebuild {
namespace {

constexpr int kBytes = 16;
#include "kernel_vector.hpp"

template <class T>
inline bool any(Vec<T> value) {
    std::uint64_t half[2];
    std::memcpy(half, &value, kBytes);
    return half[0] | half[1];
}

template <class T>
inline Lanes nonzero_lanes(Vec<T> value) {
    Lanes lanes = 0;
    for (std::size_t i = 0; i < kBytes / sizeof(T); ++i) lanes |= Lanes{value[i] != 0} << i;
    return lanes;
}

#include "kernel_loops.hpp"

}  // namespace

const Kernel kPortableKernel = {"portable", 64, kNarrow, kWide, intersect};

}  // namespace treebuild
