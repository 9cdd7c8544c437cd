// A point in a game: the candidates, the guesses left, and what hard or strict mode demands.
#pragma once

#include "game/game.hpp"

namespace treebuild {

class Table;

// The features of the guesses played so far, oldest first; empty in normal mode. All candidates
// agree on them, so any candidate tells which came out true. Hard mode requires those of a guess.
// Strict mode also forbids the others.
using Asked = std::vector<Feature>;

inline void ask(const Game& game, Word guess, Asked& asked) {
    if (game.mode == Mode::normal) return;
    for (Feature feature : game.features(guess))
        if (!holds(asked, feature)) asked.push_back(feature);
}

enum class Measure {
    total,   // The sum over the words of weight times guesses.
    missed,  // The weight of the words that take more than the guesses left.
    fit,     // Nothing: every tree that keeps to the cap is as good as another.
};

// What a search minimises. objective.hpp has its rules.
struct Objective {
    Measure measure;
    const Cost* weights;       // By word. They never rise within a position's set.
    bool worst_first = false;  // Tasks make the worst case least before the total.
    bool apart = false;        // Another objective has this measure, with other weights.

    bool weighs_equally(Set set) const { return weights[set[0]] == weights[set[set.size - 1]]; }

    Cost weight(Set set) const {
        if (!set.size) return 0;
        if (weighs_equally(set)) return weights[set[0]] * set.size;
        Cost total = 0;
        for (Word word : set) total += weights[word];
        return total;
    }
};

struct Position {
    Set set;
    Cost weight = 0;
    int left = 0;
    Policy policy;
    const Objective* objective = nullptr;
    const Asked* asked = nullptr;
    const Table* table = nullptr;  // Of this position or an earlier one.

    // Only for constrained positions: see search/constraints.hpp.
    int within = kNoCap;  // The guesses left in which a win counts.
    int spare = 0;        // How many more guesses the words that are not answers may take.

    // The same point with other words, guesses left, table, objective or policy.
    Position with(Set words) const {
        Position other = *this;
        other.set = words, other.weight = objective->weight(words);
        return other;
    }
    Position with_left(int guesses) const { return changed(&Position::left, guesses); }
    Position with(const Table* codes) const { return changed(&Position::table, codes); }
    Position with(const Objective& aim) const {
        return changed(&Position::objective, &aim).with(set);
    }
    Position with(Policy tried) const { return changed(&Position::policy, tried); }
    template <class T>
    Position changed(T Position::* field, T value) const {
        Position other = *this;
        other.*field = value;
        return other;
    }

    Measure measure() const { return objective->measure; }
    Cost weight_of(Word word) const { return objective->weights[word]; }
    bool equal_weights() const { return objective->weighs_equally(set); }

    // Of guesses that are equally good, the lowest rank is played: candidates, then by number, and
    // avoided guesses after all others.
    std::uint32_t tie_rank(const Game& game, Word guess) const {
        return (game.is_avoided[guess] ? 1 << 17 : 0) | (is_candidate(guess) ? 0 : 1 << 16) | guess;
    }

    bool bars_avoided(const Game& game) const {
        return policy.avoiding && !all_of(set, [&](Word word) { return game.is_avoided[word]; });
    }

    bool is_candidate(Word word) const { return std::binary_search(set.begin(), set.end(), word); }

    bool allows(const Game& game, Word guess) const {
        for (Feature feature : *asked) {
            const bool required = game.has(set[0], feature);
            if ((required || game.mode == Mode::strict) && game.has(guess, feature) != required)
                return false;
        }
        return true;
    }

    // Names the legal guesses, as far as the asked features from `first` on decide them.
    Key rules_key(const Game& game, std::size_t first = 0) const {
        Key key;
        for (std::size_t i = first; i < asked->size(); ++i) {
            const Feature feature = (*asked)[i];
            const auto binds =
                -std::uint64_t(game.mode == Mode::strict || game.has(set[0], feature));
            key ^= {game.feature_key(feature).low & binds, game.feature_key(feature).high & binds};
        }
        return key;
    }

    // Names the candidates and the legal guesses.
    Key key(const Game& game) const {
        Key key = rules_key(game);
        for (Word word : set) key ^= game.word_key(word);
        return key;
    }
};

// A position that owns its words and its rules.
class Held {
public:
    explicit Held(const Position& position)
        : at(position), words_(at.set.begin(), at.set.end()), asked_(*at.asked) {
        at.set = set_of(words_), at.asked = &asked_;
    }
    Held(const Held&) = delete;

    Position at;

private:
    const std::vector<Word> words_;
    const Asked asked_;
};

}  // namespace treebuild
