// A game as players meet it: which words fit, what is legal, and what is left after some rows.
#pragma once

#include "play/word_table.hpp"

namespace treebuild {

enum class Aim { mean, worst, wins };

inline const char* const kModes[] = {"normal", "hard", "strict"};

inline const char* const kAims[] = {"mean", "worst", "wins"};

inline int place_in(const char* const (&names)[3], const Value& name) {
    const auto place = std::find(names, names + 3, name.text()) - names;
    if (place == 3) throw Refusal{"there is no mode or objective '" + name.text() + "'", "request"};
    return int(place);
}

struct Rules {
    // `game` is as in a tree file, with its lists as Words::add_all takes them.
    Rules(WordTable& known, const Value& game)
        : words(&known),
          answers(known.add_all(game["answers"])),
          others(known.add_all(game["others"])),
          weights(game["weights"].numbers<Cost>()),
          exponent(int(game["exponent"].integer())),
          mode(Mode(place_in(kModes, game["mode"]))),
          cap(int(game["max_guesses"].integer())),
          aim(Aim(place_in(kAims, game["objective"]))),
          within(int(game["within"].integer())),
          never_lose(game["never_lose"].flag()),
          given_up(known.add_all(game["given_up"])) {
        known.counts = game["feedback"].text() == "counts";
        if (known.counts && !kWithCounts) throw Refusal{"this core plays only colours", "request"};
        weights.resize(answers.size(), 1);
        find_promised();
    }

    WordTable* words;
    Ids answers, others;        // Both sorted. Together they are the accepted words.
    std::vector<Cost> weights;  // One for each answer, in units of 10^exponent.
    int exponent;
    Mode mode;
    int cap;  // 0 if there is none.
    Aim aim;
    int within;  // 0 unless the aim is wins.
    bool never_lose;
    Ids given_up;
    Ids promised;  // With never_lose, the others but those. They must keep to the cap too.

    // The guesses after which the game is lost, or 0. Wins may have lifted the cap.
    int limit() const { return cap ? cap : within; }
    bool is_late(std::size_t guesses) const { return limit() && guesses > std::size_t(limit()); }
    void lift_promise() { never_lose = false, promised.clear(); }

    Rules with_odds(Ids new_answers, std::vector<Cost> new_weights) const {
        Rules changed = *this;
        changed.answers = std::move(new_answers), changed.weights = std::move(new_weights);
        changed.exponent = 0, changed.others = without(others, changed.answers);
        changed.find_promised();
        return changed;
    }

    bool has_odds_of(const Rules& other) const {
        return answers == other.answers && weights == other.weights && exponent == other.exponent;
    }

    Ids accepted() const {
        Ids all = answers;
        append(all, others);
        return all;
    }

    // As a guess, if it is not one yet.
    void accept(Id word) {
        if (accepts(word)) return;
        others.insert(std::lower_bound(others.begin(), others.end(), word, words->order()), word);
    }

    bool promises(Id word) const {
        return weight_of(word) || (never_lose && !is_among(given_up, word));
    }
    bool accepts(Id word) const { return weight_of(word) || is_among(others, word); }

    // Nothing for a word that is no answer.
    std::optional<Cost> weight_of(Id word) const {
        const auto found = std::lower_bound(answers.begin(), answers.end(), word, words->order());
        if (found == answers.end() || *found != word) return {};
        return weights[found - answers.begin()];
    }

    Cost weight() const { return std::accumulate(weights.begin(), weights.end(), Cost{0}); }

    // In the units of the user's own weights.
    Value total(Cost units) const {
        const double scale = std::pow(10.0, std::abs(exponent));
        if (exponent < 0) return double(units) / scale;
        return double(units + 1) * scale < 9e18 ? Value(units * Cost(scale))
                                                : double(units) * scale;
    }

    // Those of `list` that would have given all these colours, and that were not refused.
    Ids fitting(Ids list, const Rows& rows, const Ids& refused = {}) const {
        for (Row row : rows) words->keep_fitting(list, row);
        drop_if(list, [&](Id word) { return holds(refused, word); });
        return list;
    }

    // Why a guess is illegal, if it is: it ignores what an earlier row showed.
    std::optional<std::string> violation(Id guess, const Rows& rows) const {
        const auto found = breach(guess, rows);
        if (!found) return {};
        const std::string row = words->shown(rows[found->row].word);
        if (mode == Mode::strict) return "it does not fit the colours of " + row;
        const std::string tile = "'" + words->tile(found->tile) + "'";
        if (found->place)
            return "after " + row + ", letter " + grouped(found->place) + " must be " + tile;
        const std::string times = found->count > 1 ? " " + plural(found->count, "time") : "";
        return "after " + row + ", it must contain " + tile + times;
    }

    // The accepted words that fit besides the `candidates` that `after` gives: most familiar first,
    // and slurs last.
    Ids besides(const Ids& candidates, const Rows& rows, const Ids& refused = {}) const {
        if (candidates.empty() || !weight_of(candidates[0])) return {};
        Ids found = fitting(others, rows, refused);
        sort_by(found,
                [&](Id word) { return words->is_slur[word] ? 1 : -words->familiarity[word]; });
        return found;
    }

    // The rest of the game, as a game of its own. Its answers are the answers that fit, or else all
    // words that do, and there may be none. Its accepted words are the legal ones. Its cap is what
    // is left of this one, and is lifted if nothing is.
    Rules after(const Rows& rows, const Ids& refused = {}) const {
        Rules rest = *this;
        const int played = int(rows.size());
        rest.answers = fitting(answers, rows, refused);
        rest.promised = rest.answers.empty() ? Ids{} : fitting(promised, rows, refused);
        if (rest.answers.empty()) rest.answers = fitting(others, rows, refused);
        rest.weights = mapped(rest.answers, [&](Id word) { return weight_of(word).value_or(0); });
        if (!rest.weight()) rest.weights.assign(rest.answers.size(), 1), rest.exponent = 0;

        Ids all;
        std::merge(answers.begin(), answers.end(), others.begin(), others.end(),
                   std::back_inserter(all), words->order());
        rest.others.clear();
        auto candidate = rest.answers.begin();
        for (Id word : all)
            if (candidate != rest.answers.end() && *candidate == word)
                ++candidate;
            else if (!holds(refused, word) && (mode == Mode::normal || !breach(word, rows)))
                rest.others.push_back(word);

        rest.cap = std::max(cap - played, 0);
        rest.within = std::max(within - played, 0);
        if (aim == Aim::wins && !rest.within) rest.aim = Aim::mean;
        if (!rest.cap) rest.lift_promise();
        return rest;
    }

    std::string mode_name() const { return kModes[int(mode)]; }

private:
    // What a guess ignores of an earlier row. In strict mode, the whole row counts.
    struct Breach {
        std::size_t row;
        std::uint32_t tile;
        int place;  // Where the tile must stand, from 1; or 0 if it must only be there
        int count;  // so many times.
    };

    // Strict mode allows the words that fit. Hard mode keeps each green in its place, and each tile
    // as many times as one row coloured it.
    std::optional<Breach> breach(Id guess, const Rows& rows) const {
        const std::uint32_t* own = words->tiles(guess);
        for (std::size_t n = 0; n < rows.size() && mode != Mode::normal; ++n) {
            if (mode == Mode::strict) {
                if (words->feedback(rows[n].word, guess) == rows[n].colours) continue;
                return Breach{n, 0, 0, 0};
            }
            const std::uint32_t* earlier = words->tiles(rows[n].word);
            const std::string colours = words->colours(rows[n].colours);
            for (int i = 0; i < words->length; ++i)
                if (colours[i] == 'G' && own[i] != earlier[i])
                    return Breach{n, earlier[i], i + 1, 1};
            for (int i = 0; i < words->length; ++i) {
                if (colours[i] == 'B') continue;
                int count = 0;
                for (int j = 0; j < words->length; ++j)
                    count += earlier[j] == earlier[i] && colours[j] != 'B';
                if (std::count(own, own + words->length, earlier[i]) < count)
                    return Breach{n, earlier[i], 0, count};
            }
        }
        return {};
    }

    Ids without(const Ids& sorted, const Ids& gone) const {
        Ids left;
        std::set_difference(sorted.begin(), sorted.end(), gone.begin(), gone.end(),
                            std::back_inserter(left), words->order());
        return left;
    }

    void find_promised() { promised = never_lose ? without(others, given_up) : Ids{}; }
    bool is_among(const Ids& sorted, Id word) const {
        return std::binary_search(sorted.begin(), sorted.end(), word, words->order());
    }
};

}  // namespace treebuild
