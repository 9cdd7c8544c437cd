// The WebAssembly binding, for treebuild/tree/page/worker/engine.js. A request and its reply are
// runs of doubles, which hold every total exactly.
#ifdef __EMSCRIPTEN__
#include "solver.hpp"

__attribute__((import_name("progress"))) void show_progress(int done, int total, int word);

namespace treebuild {
namespace {

enum class Call { open, close, fits, score, best_guess, advise, rank, compile };

std::vector<double> asked, reply;
const double* next;
std::vector<std::unique_ptr<Solver>> solvers;  // By handle.

template <class T>
T take() {
    return T(std::int64_t(*next++));
}

template <class T>
std::vector<T> take_list() {
    std::vector<T> list(take<std::size_t>());
    for (T& item : list) item = take<T>();
    return list;
}

template <class... T>
void give(T... values) {
    (reply.push_back(double(values)), ...);
}

void give_ranked(const std::vector<Ranked>& ranked) {
    for (const Ranked& r : ranked) give(r.guess, r.score.first, r.score.total, r.worst);
}

void open() {
    const Lists lists{take<int>(),       take<Mode>(),     take_list<std::uint32_t>(),
                      take_list<Cost>(), take_list<int>(), take_list<Word>()};
    const Settings settings{1, take<std::size_t>(), take<std::size_t>(), "portable"};
    give(solvers.size());
    Solver& solver = *solvers.emplace_back(std::make_unique<Solver>(lists, settings));
    solver.on_pulse([&solver] {
        const Progress progress = solver.progress();
        show_progress(int(progress.done), int(progress.total), progress.word);
    });
}

// Gives the guesses with which a tree finds `secret`.
void give_path(const Solver& solver, const Columns& tree, const std::vector<Word>& secret) {
    for (std::size_t node = 0; node < tree.guess.size();) {
        const auto guess = Word(tree.guess[node]);
        give(guess);
        if (guess == secret[0]) return;
        const int feedback = solver.feedback(guess, secret)[0];
        std::size_t child = 1;
        for (std::size_t earlier = 0; earlier < node; ++earlier) child += tree.children[earlier];
        const auto first = tree.feedback.begin() + child, last = first + tree.children[node];
        const auto found = std::find(first, last, feedback);
        node = found == last ? tree.guess.size() : found - tree.feedback.begin();
    }
    reply.resize(1);
}

void answer(Call call) {
    if (call == Call::open) return open();
    auto& solver = solvers[take<std::size_t>()];
    if (call == Call::close) return solver.reset();
    const Solver::Position at{take_list<Word>(), {}, take<int>(), take<int>(), take<bool>()};
    const int width = take<int>();
    const Policy policy = width ? Policy::beam(width) : Policy{};
    if (call == Call::fits) give(solver->fits(at));
    if (call == Call::score) give(solver->score(at, policy).total);
    if (call == Call::best_guess) give(solver->best_guess(at, policy));
    if (call == Call::advise) {
        const auto top = take<std::size_t>();
        const Advice advice = solver->advise(at, top, take_list<Word>(), {});
        give(advice.promise_kept, advice.within_cap);
        give_ranked(advice.guesses);
    }
    if (call == Call::rank) {
        solver->rank(at, policy, {{}, take_list<Word>()}, {});
        give_ranked(solver->take_ranked());
    }
    if (call == Call::compile) {
        const Order order{take_list<Word>(), take_list<Word>()};
        give_path(*solver, solver->compile(at, policy, order).columns, take_list<Word>());
    }
}

}  // namespace

// Where to write a request of `count` numbers.
__attribute__((export_name("request"))) double* request(std::size_t count) {
    asked.resize(count);
    return asked.data();
}

// The reply's length and then its numbers, or null if memory ran out.
__attribute__((export_name("call"))) double* call() {
    next = asked.data();
    reply.assign(1, 0);
    try {
        answer(take<Call>());
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
    reply[0] = double(reply.size() - 1);
    return reply.data();
}

}  // namespace treebuild
#endif
