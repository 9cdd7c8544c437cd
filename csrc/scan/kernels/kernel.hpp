// The vector loops of the search, compiled once for each instruction set.
#pragma once

#include <string>

#include "base/types.hpp"

#if defined(__x86_64__) && defined(__GNUC__)
#define TREEBUILD_X86 1
#endif

#ifdef __GNUC__
#define TREEBUILD_INLINE __attribute__((always_inline)) inline
#else
#define TREEBUILD_INLINE inline
#endif

namespace treebuild {

constexpr int kMaxPairRows = 252;     // The most words that `find` takes.
constexpr int kMaxSortedRows = 1024;  // The most wide codes that `count` sorts.
constexpr int kMaxClasses = 12;

// Where the codes of a set lie in a table. A word's codes for a block are the sum of `terms` rows,
// given by their byte offsets in the block. The offsets list four words' first terms, then their
// second terms, and so on. The last word repeats to make up a four.
struct CodeRows {
    const std::uint8_t* data;
    std::size_t block_bytes;
    const std::uint32_t* offsets;
    int size;
    int terms;
    int code_count;
    std::size_t ahead = 0;  // How far on to fetch rows early.
};

struct Hits {
    Lanes lanes;
    std::uint16_t loss[kBlock];
};

// Runs of words that weigh the same, heaviest first.
struct Classes {
    int count;
    int ends[kMaxClasses];
    std::uint16_t weights[kMaxClasses + 1];  // And then 0.
};

struct PartCounts {
    std::uint32_t kept[kBlock];
    std::uint16_t parts[kBlock];
};

// The loops for one width of code.
struct Loops {
    // Writes one block's codes, word after word.
    void (*fill)(const CodeRows& rows, int block, std::uint8_t* out);

    // A guess's loss is the summed weight of the words that repeat an earlier word's code.
    // Returns the first block in [block, end) where one of `lanes` loses under `limit`, else `end`.
    // Weights and limit are at most 255, and padding has weight 0.
    int (*find)(const CodeRows& rows, const std::uint8_t* weights, unsigned limit,
                const Lanes* lanes, int block, int end, Hits& hits);

    // Sums, for each guess, the weight of the first word with each of its codes, in time linear
    // in the set. Returns those of `lanes` whose sum is at least `least`, and may skip the others.
    // The rows must have one term, and need no padding.
    Lanes (*count)(const CodeRows& rows, const Classes& classes, int block, Lanes lanes,
                   std::uint32_t least, PartCounts& tally);

    // For each guess of a block that `fill` wrote, a lower bound on the words that its parts have
    // beyond `most` each. It takes a pass for each code, so it is only for narrow ones.
    void (*crowding)(const std::uint8_t* codes, int size, int code_count, int most,
                     std::uint8_t* out);
};

struct Kernel {
    const char* name;
    int count_from;  // The set size at which `count` overtakes `find`, for narrow codes.
    Loops narrow, wide;

    // Whether some bit is set in all of the 64-byte rows at `offsets`, in any of `count` chunks.
    bool (*intersect)(const std::uint8_t* chunks, std::size_t chunk_bytes, int count,
                      const std::uint32_t* offsets, int terms);

    // Divides `size` words by `count` bit sets: see Sieve::sift. Returns how many groups it made.
    int (*sift)(const std::uint64_t* const* sides, int count, int size, int least,
                std::uint64_t* bits, int* sizes);
};

extern const Kernel kPortableKernel, kPlainKernel;
#ifdef TREEBUILD_X86
extern const Kernel kAvx2Kernel, kAvx512Kernel, kVbmiKernel;
#endif

// The kernels that this processor can run, fastest first.
std::vector<std::string> kernel_names();
const Kernel& kernel_named(const std::string& name);

}  // namespace treebuild
