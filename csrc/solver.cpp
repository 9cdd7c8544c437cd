#include "solver.hpp"

#include "read/file.hpp"

namespace treebuild {

Value Solver::ask(const Value& request) {
    const std::string name = request["ask"].text();
    // These two must leave the notes to a caller that shows them.
    if (name == "interrupt") return context.control.interrupt(), Value();
    if (name == "resume") return context.control.forget_interrupt(), Value();
    try {
        const Value result = answer(name, request);
        return record({{"result", result}, {"notes", context.notes()}});
    } catch (const Refusal& refusal) {
        return record({{"error", refusal.message},
                       {"kind", refusal.kind},
                       {"choices", refusal.choices},
                       {"notes", context.notes()}});
    }
}

void Solver::open(const Value& request) {
    engine_.reset();
    words_ = {};
    game_.reset(new OpenGame{
        context, words_, Rules(words_, request["game"]), request["tables"], {}, {}, {}, {}, {}});
    words_.spellings = request["game"]["spellings"];
    words_.familiarity = request["familiarity"].numbers<int>();
    words_.familiarity.resize(words_.is_slur.size());
    for (Id slur : words_.add_all(request["slurs"])) words_.is_slur[slur] = true;
    // Where every common word is an answer, plurals and past tenses are the likeliest of the rest.
    words_.plurals_count = !how_many(game_->rules.others, [&](Id word) {
        return words_.familiarity[word] >= kCommon && !words_.is_slur[word];
    });
    context.resources = request["resources"];
}

Value Solver::answer(const std::string& name, const Value& request) {
    if (name == "news") return context.news();
    if (name == "kernels") return kernel_names();
    if (name == "close") return engine_.reset(), Value();
    if (name == "open") return open(request), Value();
    if (name == "unspelled") return reading::unspelled(request);
#ifndef __wasm__
    if (name == "words") return reading::words(request);
#endif
    if (!game_) throw Refusal{"no game is open"};
    if (name == "follow")
        return game_->tree = std::make_shared<StoredTree>(words_, game_->rules, request), Value();

    const Value seconds = request["seconds"];
    context.deadline = StopControl::now() + (seconds.given() ? seconds.real() : Limits{}.seconds);
    context.show({});
    const std::pair<const char*, Value (*)(OpenGame&, const Value&)> play[] = {
        {"look", look},
        {"violation", violation},
        {"check", check},
        {"next", next},
        {"keeps", keeps},
        {"advise", advise},
        {"review", review},
        {"opener", opener},
        {"place", place},
        {"fingerprint", fingerprint},
        {"past", past},
        {"today", today},
        {"played", played},
        {"look at boards", look_at_boards},
        {"next on boards", next_on_boards},
        {"advise on boards", advise_on_boards}};
    for (const auto& [known, function] : play)
        if (name == known) return function(*game_, request);
#ifndef __wasm__
    if (!engine_) engine_ = std::make_unique<Engine>(context, game_->rules);
    return run_job(*engine_, name, request);
#else
    throw Refusal{"there is no request named " + name};
#endif
}

}  // namespace treebuild
