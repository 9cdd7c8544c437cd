// The requests that keep one engine: compiling, ranking, proving, and what strategies are made of.
// Only requests.cpp includes this.
#pragma once

#include "play/open_game.hpp"
#include "tasks/anytime_tree.hpp"

namespace treebuild {
namespace {

Score score_in(const Value& pair) {
    return {pair.items().at(0).integer(), pair.items().at(1).integer()};
}
Value pair_of(Score score) { return std::vector<Cost>{score.primary, score.total}; }

// Little-endian, as certificates hold them.
template <class T>
Value bytes(const std::vector<T>& column) {
    std::string packed(column.size() * sizeof(T), 0);
    for (std::size_t i = 0; i < packed.size(); ++i)
        packed[i] = char(std::uint64_t(column[i / sizeof(T)]) >> 8 * (i % sizeof(T)));
    return Value(std::move(packed), Value::kBytes);
}

Value columns(const Proof& proof) {
    return record({{"order", bytes(proof.order)},
                   {"roots", bytes(proof.roots)},
                   {"sizes", bytes(proof.sizes)},
                   {"members", bytes(proof.members)},
                   {"lefts", bytes(proof.lefts)},
                   {"bounds", bytes(proof.bounds)},
                   {"withins", bytes(proof.withins)},
                   {"misses", bytes(proof.misses)},
                   {"contexts", bytes(proof.contexts)},
                   {"citation_counts", bytes(proof.citation_counts)},
                   {"citing_guesses", bytes(proof.citing_guesses)},
                   {"cited", bytes(proof.cited)},
                   {"context_parents", bytes(proof.context_parents)},
                   {"context_guesses", bytes(proof.context_guesses)}});
}

class Job {
public:
    Job(Engine& engine, const Value& request)
        : engine_(engine),
          game_(engine.game),
          search_(engine.search()),
          request_(request),
          at_(engine.start) {
        if (request.find("uncapped").flag()) at_ = engine.uncapped();
        if (const int width = int(request.find("top_k").integer()))
            at_.policy = Policy::beam(width);
        if (const Value given = request.find("at"); given.given())
            stand(numbered(given["candidates"]), numbered(given["played"]),
                  int(given["left"].integer()), int(given["within"].integer()));
    }

    // CompileOptions explains its fields.
    Value compile() {
        const Rules& rules = engine_.rules;
        const Ids& fallback = request_["fallback"].flag() ? rules.others : rules.promised;
        const CompileOptions options{words("forced"), engine_.set(fallback),
                                     request_["price"].real(),
                                     engine_.context.limits(request_["budget"].integer()),
                                     Work(request_["fit_budget"].integer())};
        const Compiled made = treebuild::compile(search_, at_, options);
        return record(
            {{"nodes", made.outcome == Outcome::found ? flatten(game_, made.tree) : Value()},
             {"no_tree", made.outcome == Outcome::no_tree},
             {"finished", made.ending == Ending::finished},
             {"score", pair_of(made.score)},
             {"bound", pair_of(made.bound)},
             {"proven", made.proven},
             {"best_opener_proven", made.best_opener_proven},
             {"traded", made.traded},
             {"played", texts(made.played)},
             {"hopeless", texts(made.hopeless)}});
    }

    // A tree for the answers comes back with the other words too.
    Value cover() {
        engine_.team.on_progress({"fallback words"});
        const std::vector<Word> extra = engine_.set(engine_.rules.others);
        Node root = unflatten(request_["nodes"], game_.numbered);
        const Position answers = relaxed(game_, at_);
        extend(search_, root, answers, answers.with(engine_.team.fallback).with(set_of(extra)), {});
        return flatten(game_, root);
    }

    // The words, with the likely best first.
    Value sort() {
        Ranking ranking{words("after"), words("words"), 0, {}};
        sort_best_first(search_, at_, ranking);
        return texts(ranking.guesses);
    }

    // Each word's score and its exactness come as news.
    // False if the time ran out. With `partners`, each word is paired with those: the news has
    // its best pairs, with a space between their words, and then a bound on its other pairs.
    Value rank() {
        Ranking ranking{words("after"),
                        words("words"),
                        std::size_t(request_["top"].integer()),
                        {},
                        score_in(request_["limit"])};
        const Value known = request_["known"];
        for (const Value& score : known.items()) ranking.known.push_back(score_in(score));
        const auto post = [&](const std::string& name, Score score, bool exact) {
            engine_.context.report(Value::List{name, pair_of(score), exact});
        };
        const auto single = [&](Search&, const ScoredGuess& r) {
            post(engine_.text(r.guess), r.score, r.exact);
        };
        const auto paired = [&](Word first, const std::vector<ScoredGuess>& best, Score rest) {
            for (const ScoredGuess& r : best)
                post(engine_.text(first) + " " + engine_.text(r.guess), r.score, true);
            post(engine_.text(first), rest, false);
        };
        const std::vector<Word> partners = words("partners");
        return engine_.context.in_time([&] {
            partners.empty() ? treebuild::rank(search_, at_, ranking, single)
                             : rank_pairs(search_, at_, ranking, partners, paired);
        });
    }

    Value sheet() {
        const Sheet made = make_sheet(search_, at_, words("opener").at(0),
                                      std::size_t(request_["count"].integer()));
        Value::List seconds;
        for (const auto& [colours, best] : made.seconds)
            seconds.insert(seconds.end(), {engine_.rules.words->colours(colours), texts(best)});
        return record({{"totals", made.totals},
                       {"proven", made.proven},
                       {"seconds", Value(seconds, Value::kMap)}});
    }

    // These two give a certificate's columns. The second takes what a compile found hopeless.
    Value prove() {
        engine_.team.on_progress({"certificate"});
        return columns(prove_score(search_, at_, words("forced"), score_in(request_["score"])));
    }
    Value prove_hopeless() {
        engine_.team.on_progress({"certificate"});
        stand(words("hopeless"), words("played"), at_.left - int(words("played").size()), kNoCap);
        return columns(prove_no_tree(search_, at_, played_));
    }

    // A lower bound on every tree that starts so, from the memo or one scan a branch.
    Value bound() {
        AnytimeTree anytime(search_, at_, words("forced"), false);
        anytime.raise_bounds(search_);
        return anytime.bound().total;
    }

    Value score() { return pair_of(best_score(search_, at_)); }
    Value fits() { return search_.fits(everyone(engine_.team, at_)); }
    Value start() { return position({at_.set.begin(), at_.set.end()}, {}, at_.left, at_.within); }

    // How many guesses have been tried.
    Value nodes() {
        std::uint64_t nodes = 0;
        for (const auto& search : engine_.team.searches) nodes += search->nodes;
        return nodes;
    }

    // The legal guesses, in the order that settles ties.
    Value legal() {
        std::vector<Word> guesses(at_.set.begin(), at_.set.end());
        for (Word guess = 0; guess < game_.size; ++guess)
            if (at_.allows(game_, guess) && !at_.is_candidate(guess)) guesses.push_back(guess);
        return listed(guesses);
    }

    // Whether the guess is played if it is the forced guess after those of `at`.
    Value is_forced() { return treebuild::is_forced(game_, at_, played_.size(), guess()); }

    // The colours and the position of each part but the won one.
    Value split() {
        std::map<int, std::vector<Word>> parts;
        for (Word word : at_.set)
            if (word != guess()) parts[game_.feedback(guess(), word)].push_back(word);
        played_.push_back(guess());
        Value::List found;
        for (const auto& [colours, part] : parts)
            found.insert(found.end(),
                         {engine_.rules.words->colours(colours),
                          position(part, played_, after_guess(at_.left), after_guess(at_.within))});
        return Value(found, Value::kMap);
    }

    // The guesses' entropies, and the words that each leaves on average.
    Value spreads() {
        Value::List entropy, left;
        for (const Spread& spread : treebuild::spreads(search_, at_, numbered(request_["guesses"])))
            entropy.push_back(spread.entropy), left.push_back(spread.expected_left);
        return Value::List{std::move(entropy), std::move(left)};
    }

private:
    void stand(std::vector<Word> candidates, std::vector<Word> played, int left, int within) {
        candidates_ = std::move(candidates), played_ = std::move(played);
        std::sort(candidates_.begin(), candidates_.end());
        for (Word each : played_) ask(game_, each, asked_);
        at_ = at_.with(set_of(candidates_)).with_left(left);
        at_.asked = &asked_, at_.within = within;
    }

    Value position(const std::vector<Word>& candidates, const std::vector<Word>& played, int left,
                   int within) const {
        return record({{"candidates", listed(candidates)},
                       {"played", listed(played)},
                       {"left", left},
                       {"within", within}});
    }

    Word guess() const { return game_.numbered.at(request_["guess"].integer()); }
    std::vector<Word> words(const char* key) {
        return engine_.words(engine_.rules.words->add_all(request_[key]));
    }

    std::vector<Word> numbered(const Value& places) const {
        return mapped(places.numbers<Word>(), [&](Word place) { return game_.numbered.at(place); });
    }

    Value listed(const std::vector<Word>& found) const {
        return mapped(found, [&](Word word) { return game_.listed[word]; });
    }

    Value texts(const std::vector<Word>& found) const {
        return mapped(found, [&](Word word) { return engine_.text(word); });
    }

    Engine& engine_;
    const Game& game_;
    Search& search_;
    const Value& request_;
    Position at_;
    std::vector<Word> candidates_, played_;
    Asked asked_;
};

}  // namespace
}  // namespace treebuild
