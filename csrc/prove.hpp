// Writes down why no tree does better, in the few rules that the certificate checker knows.
//
// The search is only asked which bounds are worth claiming. Its shortcuts, such as dominance, are
// no part of the proof, so every legal guess is refuted here afresh.
#pragma once

#include <unordered_map>

#include "cells.hpp"

namespace treebuild {

// The columns of a certificate; docs/certificates.md describes them.
struct Proof {
    std::vector<std::uint32_t> sizes, contexts, citation_counts, cited, context_parents;
    std::vector<std::uint8_t> lefts;
    std::vector<Cost> bounds;
    std::vector<Word> members, citing_guesses, context_guesses;
};

class Prover {
public:
    using Id = std::uint32_t;

    explicit Prover(Proof& proof);

    // The rules after `guess`. Context 0 is the start, and the only one in normal mode.
    Id context_after(const Game& game, Id context, Word guess);

    // A claim that the total of `at` is at least `need`, which must be true.
    Id prove(Search& search, const Position& at, Id context, Cost need);

private:
    struct Claim {
        Id id = kNone;
        Cost bound = 0;
        int left = 0;
    };
    static constexpr Id kNone = ~Id{0};
    using Citations = std::vector<Id>;

    Claim find(const Key& key, int left);
    Id record(const Game& game, const Position& at, Id context, Claim claim,
              const std::vector<Word>& guesses = {}, const std::vector<Citations>& citations = {});
    Id expand(Search& search, Position at, Id context, Cost need);
    Citations refute(Search& search, const Position& at, Id context, Word guess, Cost need,
                     const Cells* cells);

    Proof& proof_;
    std::mutex mutex_;
    std::unordered_multimap<Key, Claim, KeyHash> claims_;  // Normal mode only.
};

}  // namespace treebuild
