// What the portable kernel is for compilers without vector types. All compilers build it, so that
// the tests run it.
#include <cstring>

#include "scan/kernels/kernel.hpp"

#define TARGET
#define TREEBUILD_PLAIN_LOOPS

namespace treebuild {
namespace {

constexpr int kBytes = 16;
#include "scan/kernels/vector.hpp"

#include "scan/kernels/lanes.hpp"
#include "scan/kernels/loops.hpp"

}  // namespace

const Kernel kPlainKernel = {"plain", 200, kNarrow, kWide, intersect, sift};

}  // namespace treebuild
