// The loop over a position's guesses: on all free threads, and grouped to share their cells.
#pragma once

#include "search/cells.hpp"

namespace treebuild {

// Calls attempt(search, i, cells) once for each of `guesses`. Earlier guesses tend to go first.
// `cells`, which may be null, is for Search::play.
using Attempt = std::function<void(Search&, std::size_t, const Cells*)>;
void try_guesses(Search& search, const Position& at, const std::vector<Word>& guesses,
                 const Attempt& attempt);

}  // namespace treebuild
