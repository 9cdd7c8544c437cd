// The core's one interface. requests.cpp declares what may be asked. Both bindings only convert
// values, so a new request or field takes no change in either.
#pragma once

#include "play/play.hpp"

namespace treebuild {

struct Solver {
    // A request is a map of its fields, with its name under `ask`. The reply has `result`, or
    // `error` and its `kind`; and the `notes` since the last reply. One request runs at a time, but
    // any thread may ask for `news` or `interrupt` meanwhile. An interrupt that leaves no result
    // throws Stopped.
    Value ask(const Value& request);

    RequestContext context;
    WordTable words;
    std::unique_ptr<OpenGame> game;
};

}  // namespace treebuild
