// The loop over a position's guesses: on all free threads, and grouped to share their cells.
#pragma once

#include "search/cells.hpp"

namespace treebuild {

// Calls attempt(search, i, cells) once for each of `guesses`. They go in waves, each `growth`
// times those before it, and in any order within a wave.
// `cells`, which may be null, is for Search::play.
using Attempt = std::function<void(Search&, std::size_t, const Cells*)>;
void try_guesses(Search& search, const Position& at, const std::vector<Word>& guesses,
                 const Attempt& attempt, std::size_t growth = 1000);

}  // namespace treebuild
