#include "solver.hpp"

#include <utility>

#include "tasks/draft.hpp"
#include "tasks/fallback.hpp"

namespace treebuild {

Solver::Solver(const Lists& lists, const Settings& settings)
    : game_(lists), team_(game_, settings) {}

std::vector<Word> Solver::numbered(std::vector<Word> words) const {
    for (Word& word : words) word = game_.numbered.at(word);
    return words;
}

std::vector<Word> Solver::listed(std::vector<Word> words) const {
    for (Word& word : words) word = game_.listed[word];
    return words;
}

std::vector<Word> Solver::as_set(const std::vector<Word>& words) const {
    std::vector<Word> set = numbered(words);
    std::sort(set.begin(), set.end());
    return set;
}

Held Solver::hold(const Position& at, Policy policy) const {
    const std::vector<Word> words = as_set(at.candidates);
    Asked asked;
    for (Word guess : numbered(at.played)) ask(game_, guess, asked);
    const Objective* objective = at.worst_first ? &team_.worst : &team_.total;
    treebuild::Position start{{},        0,      at.left,          policy,
                              objective, &asked, team_.root.get(), at.within};
    start = start.with(set_of(words));
    return Held(at.left == kNoCap ? start.with(answers_of(game_, start)) : start);
}

Progress Solver::progress() {
    Progress progress = gauge_.read();
    if (progress.word != kNoWord) progress.word = game_.listed[progress.word];
    return progress;
}

std::uint64_t Solver::nodes() const {
    std::uint64_t nodes = 0;
    for (const auto& search : team_.searches) nodes += search->nodes;
    return nodes;
}

std::vector<Word> Solver::legal(const Position& at) const {
    const Held held = hold(at);
    std::vector<Word> guesses(held.at.set.begin(), held.at.set.end());
    for (int guess = 0; guess < game_.size; ++guess)
        if (held.at.allows(game_, Word(guess)) && !held.at.is_candidate(Word(guess)))
            guesses.push_back(Word(guess));
    return listed(guesses);
}

std::vector<int> Solver::feedback(Word guess, const std::vector<Word>& words) const {
    std::vector<int> tiles;
    for (Word word : numbered(words)) tiles.push_back(game_.feedback(game_.numbered[guess], word));
    return tiles;
}

std::vector<Spread> Solver::spreads(const Position& at, const std::vector<Word>& guesses) {
    return treebuild::spreads(search(), hold(at).at, numbered(guesses));
}

bool Solver::is_forced(const Position& at, Word guess) const {
    return treebuild::is_forced(game_, hold(at).at, at.played.size(), game_.numbered[guess]);
}

Cost Solver::bound(const Position& at, const std::vector<Word>& forced) {
    Draft draft(search(), hold(at).at, numbered(forced), nullptr);
    draft.raise_bounds(search());
    return draft.bound().total;
}

bool Solver::fits(const Position& at) { return search().fits(everyone(team_, hold(at).at)); }

Score Solver::score(const Position& at, Policy policy) {
    return best_score(search(), hold(at, policy).at);
}

Word Solver::best_guess(const Position& at, Policy policy) {
    return game_.listed.at(
        build(search(), narrowed(search(), hold(at, policy).at), kNoTree).tree.guess);
}

Solver::Compiled Solver::compile(const Position& at, Policy policy, Order order) {
    gauge_.show({});
    order.forced = numbered(order.forced);
    order.fallback = as_set(order.fallback);
    Compiled result{treebuild::compile(search(), hold(at, policy).at, order, gauge_), {}};
    if (result.outcome == Outcome::found) result.columns = flatten(game_, result.tree);
    result.tree = {};
    result.played = listed(result.played);
    result.hopeless = listed(result.hopeless);
    return result;
}

Columns Solver::cover(const Position& at, const Columns& tree, const std::vector<Word>& fallback) {
    gauge_.show({Progress::kFallback});
    const Held held = hold(at);
    const std::vector<Word> extra = as_set(fallback);
    Node root = unflatten(game_, tree);
    const treebuild::Position answers = relaxed(game_, held.at);
    extend(search(), root, answers, answers.with(team_.fallback).with(set_of(extra)), {});
    return flatten(game_, root);
}

Advice Solver::advise(const Position& at, std::size_t top, const std::vector<Word>& field,
                      Limits limits) {
    gauge_.show({});
    Advice advice = treebuild::advise(search(), hold(at).at, top, numbered(field), limits, gauge_);
    for (Ranked& ranked : advice.guesses) ranked.guess = game_.listed[ranked.guess];
    return advice;
}

std::vector<Word> Solver::sort_by_promise(const Position& at, Ranking ranking) {
    ranking.after = numbered(ranking.after), ranking.guesses = numbered(ranking.guesses);
    treebuild::sort_by_promise(search(), hold(at).at, ranking);
    return listed(ranking.guesses);
}

Ending Solver::rank(const Position& at, Policy policy, Ranking ranking, Limits limits) {
    ranking.after = numbered(ranking.after), ranking.guesses = numbered(ranking.guesses);
    return team_.watch.run(limits, [&] {
        treebuild::rank(search(), hold(at, policy).at, ranking, [&](Search&, Ranked result) {
            result.guess = game_.listed[result.guess];
            const std::lock_guard<std::mutex> lock(mutex_);
            ranked_.push_back(result);
        });
    });
}

std::vector<Ranked> Solver::take_ranked() {
    const std::lock_guard<std::mutex> lock(mutex_);
    return std::exchange(ranked_, {});
}

Proof Solver::prove_score(const Position& at, const std::vector<Word>& forced, Score score) {
    gauge_.show({Progress::kProof});
    return treebuild::prove_score(search(), hold(at).at, numbered(forced), score);
}

Proof Solver::prove_no_tree(const Position& at) {
    gauge_.show({Progress::kProof});
    return treebuild::prove_no_tree(search(), hold(at).at, numbered(at.played));
}

}  // namespace treebuild
