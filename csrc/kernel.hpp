// The vector loops of the search, compiled once for each instruction set.
#pragma once

#include <string>
#include <vector>

#include "types.hpp"

#if defined(__x86_64__) && defined(__GNUC__)
#define TREEBUILD_X86 1
#endif

namespace treebuild {

constexpr int kMaxPairRows = 252;  // The most words that `find` takes.

// Where the codes of a set lie in a table. A word's codes for a block are the sum of `terms` rows,
// given by their byte offsets in the block. The offsets list four words' first terms, then their
// second terms, and so on. The last word repeats to make up a four.
struct Rows {
    const std::uint8_t* data;
    std::size_t block_bytes;
    const std::uint32_t* offsets;
    int size;
    int terms;
    int code_count;
};

struct Hits {
    Lanes lanes;
    std::uint16_t loss[kBlock];
};

// The loops for one width of code.
struct Loops {
    // Writes one block's codes, word after word.
    void (*fill)(const Rows& rows, int block, std::uint8_t* out);

    // A guess's loss is the summed weight of the words that repeat an earlier word's code.
    // Returns the first block in [block, end) where one of `lanes` loses under `limit`, else `end`.
    // Weights and limit are at most 255, and padding has weight 0.
    int (*find)(const Rows& rows, const std::uint8_t* weights, unsigned limit, const Lanes* lanes,
                int block, int end, Hits& hits);

    // Counts each guess's different codes, in time linear in the set.
    void (*count)(const Rows& rows, int block, std::uint16_t* parts);
};

struct Kernel {
    const char* name;
    int count_from;  // The set size at which `count` overtakes `find`, for narrow codes.
    Loops narrow, wide;

    // Whether some bit is set in all of the 64-byte rows at `offsets`, in any of `count` chunks.
    bool (*intersect)(const std::uint8_t* chunks, std::size_t chunk_bytes, int count,
                      const std::uint32_t* offsets, int terms);
};

extern const Kernel kPortableKernel;
#ifdef TREEBUILD_X86
extern const Kernel kAvx2Kernel, kAvx512Kernel;
#endif

// The kernels that this processor can run, fastest first.
std::vector<std::string> kernel_names();
const Kernel& kernel_named(const std::string& name);

}  // namespace treebuild
