#include "play/rules.hpp"

#include <cmath>
#include <numeric>

namespace treebuild {

static const char* const kModes[] = {"normal", "hard", "strict"};
static const char* const kAims[] = {"mean", "worst", "wins"};

static int place_in(const char* const (&names)[3], const Value& name) {
    const auto place = std::find(names, names + 3, name.text()) - names;
    if (place == 3) throw Refusal{"there is no mode or objective '" + name.text() + "'", "request"};
    return int(place);
}

Rules::Rules(WordTable& known, const Value& game)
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

Rules Rules::with_odds(Ids new_answers, std::vector<Cost> new_weights) const {
    Rules changed = *this;
    changed.answers = std::move(new_answers), changed.weights = std::move(new_weights);
    changed.exponent = 0, changed.others = without(others, changed.answers);
    changed.find_promised();
    return changed;
}

Ids Rules::without(const Ids& sorted, const Ids& gone) const {
    Ids left;
    std::set_difference(sorted.begin(), sorted.end(), gone.begin(), gone.end(),
                        std::back_inserter(left), words->order());
    return left;
}

std::string Rules::mode_name() const { return kModes[int(mode)]; }

Ids Rules::accepted() const {
    Ids all = answers;
    all.insert(all.end(), others.begin(), others.end());
    return all;
}

void Rules::accept(Id word) {
    if (accepts(word)) return;
    others.insert(std::lower_bound(others.begin(), others.end(), word, words->order()), word);
}

std::optional<Cost> Rules::weight_of(Id word) const {
    const auto found = std::lower_bound(answers.begin(), answers.end(), word, words->order());
    if (found == answers.end() || *found != word) return {};
    return weights[found - answers.begin()];
}

Cost Rules::weight() const { return std::accumulate(weights.begin(), weights.end(), Cost{0}); }

Value Rules::total(Cost units) const {
    const double scale = std::pow(10.0, std::abs(exponent));
    if (exponent < 0) return double(units) / scale;
    return double(units + 1) * scale < 9e18 ? Value(units * Cost(scale)) : double(units) * scale;
}

Ids Rules::fitting(Ids list, const Rows& rows, const Ids& refused) const {
    for (Row row : rows) words->keep_fitting(list, row);
    const auto is_out = [&](Id word) { return holds(refused, word); };
    list.erase(std::remove_if(list.begin(), list.end(), is_out), list.end());
    return list;
}

Ids Rules::besides(const Ids& candidates, const Rows& rows, const Ids& refused) const {
    if (candidates.empty() || !weight_of(candidates[0])) return {};
    Ids found = fitting(others, rows, refused);
    const auto appeal = [&](Id word) {
        return words->is_slur[word] ? -1 : words->familiarity[word];
    };
    std::stable_sort(found.begin(), found.end(), [&](Id a, Id b) { return appeal(a) > appeal(b); });
    return found;
}

// What a guess ignores of an earlier row. In strict mode, the whole row counts.
struct Breach {
    std::size_t row;
    std::uint32_t tile;
    int place;  // Where the tile must stand, from 1; or 0 if it must only be there
    int count;  // so many times.
};

// Strict mode allows the words that fit. Hard mode keeps each green in its place, and each tile as
// many times as one row coloured it.
static std::optional<Breach> breach(const Rules& rules, Id guess, const Rows& rows) {
    const WordTable& words = *rules.words;
    const std::uint32_t* own = words.tiles(guess);
    for (std::size_t n = 0; n < rows.size() && rules.mode != Mode::normal; ++n) {
        if (rules.mode == Mode::strict) {
            if (words.feedback(rows[n].word, guess) == rows[n].colours) continue;
            return Breach{n, 0, 0, 0};
        }
        const std::uint32_t* earlier = words.tiles(rows[n].word);
        const std::string colours = words.colours(rows[n].colours);
        for (int i = 0; i < words.length; ++i)
            if (colours[i] == 'G' && own[i] != earlier[i]) return Breach{n, earlier[i], i + 1, 1};
        for (int i = 0; i < words.length; ++i) {
            if (colours[i] == 'B') continue;
            int count = 0;
            for (int j = 0; j < words.length; ++j)
                count += earlier[j] == earlier[i] && colours[j] != 'B';
            if (std::count(own, own + words.length, earlier[i]) < count)
                return Breach{n, earlier[i], 0, count};
        }
    }
    return {};
}

std::optional<std::string> Rules::violation(Id guess, const Rows& rows) const {
    const auto found = breach(*this, guess, rows);
    if (!found) return {};
    const std::string row = words->shown(rows[found->row].word);
    if (mode == Mode::strict) return "it does not fit the colours of " + row;
    const std::string tile = "'" + words->tile(found->tile) + "'";
    if (found->place)
        return "after " + row + ", letter " + grouped(found->place) + " must be " + tile;
    const std::string times = found->count > 1 ? " " + plural(found->count, "time") : "";
    return "after " + row + ", it must contain " + tile + times;
}

Rules Rules::after(const Rows& rows, const Ids& refused) const {
    Rules rest = *this;
    const int played = int(rows.size());
    rest.answers = fitting(answers, rows, refused);
    rest.promised = rest.answers.empty() ? Ids{} : fitting(promised, rows, refused);
    if (rest.answers.empty()) rest.answers = fitting(others, rows, refused);
    rest.weights.clear();
    for (Id word : rest.answers) rest.weights.push_back(weight_of(word).value_or(0));
    if (!rest.weight()) rest.weights.assign(rest.answers.size(), 1), rest.exponent = 0;

    Ids all;
    std::merge(answers.begin(), answers.end(), others.begin(), others.end(),
               std::back_inserter(all), words->order());
    rest.others.clear();
    auto candidate = rest.answers.begin();
    for (Id word : all)
        if (candidate != rest.answers.end() && *candidate == word)
            ++candidate;
        else if (!holds(refused, word) && (mode == Mode::normal || !breach(*this, word, rows)))
            rest.others.push_back(word);

    rest.cap = std::max(cap - played, 0);
    rest.within = std::max(within - played, 0);
    if (aim == Aim::wins && !rest.within) rest.aim = Aim::mean;
    if (!rest.cap) rest.lift_promise();
    return rest;
}

}  // namespace treebuild
