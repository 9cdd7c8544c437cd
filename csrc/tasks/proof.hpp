// Writes down why no tree does better, in the few rules that the certificate checker knows.
//
// The search is only asked which bounds are worth claiming. Its shortcuts, such as dominance, are
// no part of the proof, so every legal guess is refuted here afresh.
#pragma once

#include <unordered_map>

#include "search/guesses.hpp"
#include "tasks/score.hpp"

namespace treebuild {

// The columns of a certificate; docs/certificates.md describes them.
struct Proof {
    std::vector<std::uint32_t> sizes, contexts, citation_counts, cited, context_parents, roots;
    std::vector<std::uint8_t> lefts, withins;
    std::vector<Cost> bounds, misses;
    std::vector<Word> order, members, citing_guesses, context_guesses;
};

// Keeps the claims, and makes those that are about plain totals.
class Prover {
public:
    using Id = std::uint32_t;
    static constexpr Id kNone = ~Id{0};
    using Citations = std::vector<Id>;
    struct Claim {
        Id id = kNone;
        Cost bound = 0;
        int left = 0;
        int within = kNoCap;
        Cost missed = 0;
    };

    Prover(const Game& game, Proof& proof);

    // The rules after `guess`. Context 0 is the start, and the only one in normal mode.
    Id context_after(const Game& game, Id context, Word guess);

    // A claim that the total of `at` is at least `need`, which must be true.
    Id prove(Search& search, const Position& at, Id context, Cost need);

    // The claims about its parts that bring the total of `guess` up to `need`.
    Citations refute(Search& search, const Position& at, Id context, Word guess, Cost need,
                     const Cells* cells);

    // An earlier claim about just these words, in normal mode. The strongest, if there are several.
    Claim find(const Key& key, int left, int within = kNoCap);

    Id record(const Game& game, const Position& at, Id context, Claim claim,
              const std::vector<Word>& guesses = {}, const std::vector<Citations>& citations = {});
    void add_root(Id claim);

private:
    Id expand(Search& search, Position at, Id context, Cost need);

    Proof& proof_;
    std::mutex mutex_;
    std::unordered_multimap<Key, Claim, KeyHash> claims_;
};

// proof_constrained.cpp: whole certificates, for every objective and constraint.

// The proof that no tree that starts with `forced` beats `score`, which must be the best.
Proof prove_score(Search& search, const Position& start, const std::vector<Word>& forced,
                  Score score);

// The proof that `at`, which follows `played`, has no tree.
Proof prove_no_tree(Search& search, const Position& at, const std::vector<Word>& played);

}  // namespace treebuild
