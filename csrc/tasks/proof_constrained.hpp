// Whole certificates, for every objective and constraint. docs/certificates.md has their rules.
#pragma once

#include "tasks/proof_plain.hpp"

namespace treebuild {

// The proof that no tree that starts with `forced` beats `score`, which must be the best.
Proof prove_score(Search& search, const Position& start, const std::vector<Word>& forced,
                  Score score);

// The proof that `at`, which follows `played`, has no tree.
Proof prove_no_tree(Search& search, const Position& at, const std::vector<Word>& played);

}  // namespace treebuild
