// The one table of requests. fields.hpp explains the types. The function that answers a request
// lists the fields of its result, in the record that it returns.
#include "protocol/fields.hpp"
#include "protocol/solver.hpp"
#ifndef __wasm__
#include "protocol/jobs.hpp"
#endif

namespace treebuild {
namespace {

const std::vector<RecordType> kRecords = {
    // As in a tree file: see docs/formats.md.
    {"game",
     "answers:words others:words weights?:[whole] exponent:whole mode:text max_guesses:whole "
     "objective:text within:whole never_lose:flag given_up:words feedback?:text"},
    {"nodes", "guess:[whole] feedback:[whole] children:[whole] wins:[flag]"},
    // How many first guesses were `forced`, and its `game` if that is not the open one.
    {"tree", "nodes:nodes forced:whole game?:game"},
    // `memory` is in MB, and `available` in bytes. Without either, the memory depends on the game
    // alone. Only tests give the last three.
    {"resources",
     "threads?:whole cores?:whole memory?:whole available?:whole kernel?:text "
     "table_bytes?:whole memo_bytes?:whole prunings?:whole"},
    // Here and in a job's `guess` or `guesses`, a word is its place in the game's lists.
    {"position", "candidates:[whole] played:[whole] left:whole within:whole"},
};

Value open(Solver& solver, const Value& request) {
    solver.game.reset();
    solver.words = {};
    solver.game = std::make_unique<OpenGame>(solver.context, solver.words, request);
    solver.context.resources = request["resources"];
    return {};
}

OpenGame& begin(Solver& solver, const Value& request) {
    if (!solver.game) throw Refusal{"no game is open", "request"};
    const Value seconds = request.find("time_limit");
    solver.context.deadline =
        StopControl::now() + (seconds.given() ? seconds.real() : Limits{}.seconds);
    solver.context.show({});
    return *solver.game;
}

template <Value (*answer)(OpenGame&, const Value&)>
Value play(Solver& solver, const Value& request) {
    return answer(begin(solver, request), request);
}

#ifndef __wasm__
template <Value (Job::*answer)()>
Value job(Solver& solver, const Value& request) {
    return (Job(begin(solver, request).engine(), request).*answer)();
}
#endif

struct Request {
    std::string_view name, fields;
    Value (*answer)(Solver&, const Value&);
};

// A row is a word and its colours. `refused` are the words that the player's game would not take.
// After a `time_limit` in seconds, a search ends with what it has found.
const Request kRequests[] = {
    // `familiarity` is for each word of the game. Of the `tables` of openers, one may be for it.
    {"open",
     "game:game tree?:tree spellings:map familiarity:[whole] slurs:words tables:[text] "
     "resources:resources",
     open},
    // Progress, and a ranking's results since the last time.
    {"news", "", [](Solver& s, const Value&) { return s.context.news(); }},
    // Ends the running request, or else the next. `resume` takes that back.
    {"interrupt", "",
     [](Solver& s, const Value&) { return s.context.control.interrupt(), Value(); }},
    {"resume", "",
     [](Solver& s, const Value&) { return s.context.control.forget_interrupt(), Value(); }},

    // Past answers, each a day and a word. Those `held` already and those `added` after a win join
    // the `entries`. `today` turns them into the odds that the open game is played by from then on.
    // `date` is today's. The game's `day` may be another, which the `secret` of one that is over
    // can tell.
    {"past", "name:text entries:[pair] date:text held?:[pair] added?:[pair]", play<past>},
    {"today", "past:[pair] date:text day?:text secret?:text classic?:words dropped?:words",
     play<today>},

    // The words left, or how the rows clash. `legal` adds the other words that may be played.
    {"look", "rows:[pair] refused:words legal?:flag", play<look>},
    // Why the word is illegal after the rows, or null.
    {"violation", "rows:[pair] word:word", play<violation>},
    // Refuses what cannot have been played, but for a win that does not fit if `any_win` is set.
    {"check", "rows:[pair] refused:words any_win?:flag", play<check>},
    // The move, its figures and its guarantee. `any_word` takes an illegal word as played.
    {"next", "rows:[pair] refused:words opener?:word any_word?:flag any_win?:flag", play<next>},
    // The guarantee that `next` gives before any row, far sooner, and its `worst` if that follows.
    {"guarantee", "opener:word", play<opening_guarantee>},
    // Sentences on the game, on one board or several. `word` is about to be played, and `move` is
    // the result of one of the two requests above, or of `next on boards`.
    {"status", "boards?:whole max_guesses?:whole rows:[pair] refused:words word:words move?:map",
     play<status>},
    // The best guesses, or those of `field` by their `scores`. `playing` puts the player's first.
    {"advise",
     "rows:[pair] refused:words top:whole playing?:flag opener?:word field?:words scores?:[number] "
     "time_limit?:number",
     play<advise>},
    // A game's rows and secret, from its words and colours as they were given. With `remark`, a
    // note says so if a lost game would have been written alike.
    {"played", "words:words colours:[text] secret?:word remark?:flag", play<played>},
    // Without a tree, the first move is measured against `opener`, whose `source` is named.
    {"review",
     "rows:[pair] refused:words secret?:word opener?:word source?:text time_limit?:number",
     play<review>},
    // That opener and its source, or else a good one that is quick to find.
    {"opener", "opener?:word source?:text", play<opener>},
    // A sentence on where an opener stands, if a table has that. Otherwise null.
    {"place", "word:word", play<place>},

    // Several boards. A row has each board's colours, joined by commas.
    // Each board's words left, or its problem. If `brief`, it lists no words and refuses a problem.
    {"look at boards", "boards:whole max_guesses?:whole rows:[pair] refused:words brief?:flag",
     play<look_at_boards>},
    // With `brief`, only the word; and with `plain`, that of the rule of thumb.
    {"next on boards",
     "boards:whole max_guesses?:whole rows:[pair] refused:words opener?:words brief?:flag "
     "plain?:flag",
     play<next_on_boards>},
    // Here a `time_limit` also raises the budgets.
    {"advise on boards",
     "boards:whole max_guesses?:whole rows:[pair] refused:words top:whole time_limit?:number",
     play<advise_on_boards>},

#ifndef __wasm__  // A browser has no use for the rest.
    // The scan kernels that this processor runs, fastest first.
    {"kernels", "", [](Solver&, const Value&) { return Value(kernel_names()); }},
    // Gives back the memory and the threads of the open game.
    {"close", "", [](Solver& s, const Value&) { return s.game.reset(), Value(); }},
    // What a table of openers calls this game.
    {"fingerprint", "", play<fingerprint>},
    // From that table, or else empty: each word's total, a whole number; or if it has no tree, its
    // mean without the cap, which is not.
    {"totals", "words:words", play<opener_totals>},

    // The long jobs, which jobs.hpp describes. A score is a list of two whole numbers.
    {"compile",
     "forced:words fallback:flag price:number budget:whole fit_budget:whole top_k:whole "
     "uncapped:flag time_limit:number",
     job<&Job::compile>},
    {"cover", "nodes:nodes", job<&Job::cover>},
    {"sort", "after:words words:words", job<&Job::sort>},
    {"rank",
     "after:words words:words partners:words top:whole top_k:whole known:[[whole]] limit:[whole] "
     "time_limit:number",
     job<&Job::rank>},
    {"sheet", "opener:word count:whole", job<&Job::sheet>},
    {"prove", "forced:words score:[whole]", job<&Job::prove>},
    {"prove hopeless", "played:words hopeless:words", job<&Job::prove_hopeless>},
    {"bound", "forced:words uncapped?:flag", job<&Job::bound>},
    // What strategies are made of.
    {"start", "uncapped?:flag", job<&Job::start>},
    {"legal", "at?:position", job<&Job::legal>},
    {"is forced", "at:position guess:whole", job<&Job::is_forced>},
    {"split", "at:position guess:whole", job<&Job::split>},
    {"spreads", "at:position guesses:[whole]", job<&Job::spreads>},
    // Only tests ask these, to hold the search to brute force and to its counts of nodes.
    {"test score", "at?:position", job<&Job::score>},
    {"test fits", "at?:position", job<&Job::fits>},
    {"test nodes", "", job<&Job::nodes>},
#endif
};

Value answer(Solver& solver, const std::string& name, const Value& request) {
    for (const Request& known : kRequests)
        if (known.name == name) {
            const std::string fields = "ask:text " + std::string(known.fields);
            return known.answer(solver, checked(request, {name, fields}, kRecords));
        }
    throw Refusal{"there is no request named '" + name + "'", "request"};
}

}  // namespace

Value Solver::ask(const Value& request) {
    const std::string name = request.find("ask").text();
    Value reply;
    try {
        reply = record({{"result", answer(*this, name, request)}});
    } catch (const Refusal& refusal) {
        reply = record({{"error", refusal.message}, {"kind", refusal.kind}});
    }
    // Nobody reads the replies to these two, so they leave the notes for the next.
    const bool signal = name == "interrupt" || name == "resume";
    return reply + record({{"notes", signal ? Value::List{} : context.notes()}});
}

}  // namespace treebuild
