#include "search/symmetry.hpp"

#include "search/search.hpp"

namespace treebuild {

using Map = Symmetries::Map;

Map::Map() {
    std::iota(letters.begin(), letters.end(), std::uint8_t{0});
    std::iota(places.begin(), places.end(), std::uint8_t{0});
}

std::uint64_t Symmetries::spelled(const Map& map, Word word) const {
    std::uint64_t number = 0;
    for (int i = 0; i < game_.length; ++i)
        number |= std::uint64_t{map.letters[game_.letters(word)[i]]} << 6 * map.places[i];
    return number;
}

// Where the word is in the hash table, or would go.
std::size_t Symmetries::slot(std::uint64_t number) const {
    std::size_t at = (number * 0x9E3779B97F4A7C15 >> 32) * slots_.size() >> 32;
    while (slots_[at] != kNoWord && numbers_[slots_[at]] != number) at = (at + 1) % slots_.size();
    return at;
}

Word Symmetries::image(const Map& map, Word word) const { return slots_[slot(spelled(map, word))]; }

Symmetries::Symmetries(const Game& game) : game_(game), slots_(8 * game.size, kNoWord) {
    if (game.alphabet > kMostLetters) return;
    for (Word word = 0; word < game.size; ++word)
        slots_[slot(numbers_.emplace_back(spelled(kinds, word)))] = word;
    const auto keeps_all = [&](const Map& map) {
        for (Word word = 0; word < game.size; ++word) {
            const Word other = image(map, word);
            if (other == kNoWord || game.is_avoided[other] != game.is_avoided[word]) return false;
        }
        return true;
    };
    const auto sort_into_kinds = [&](auto side, int count) {
        for (int b = 0; b < count; ++b)
            for (int a = 0; a < b && (kinds.*side)[b] == b; ++a) {
                Map swap;
                std::swap((swap.*side)[a], (swap.*side)[b]);
                if (keeps_all(swap)) (kinds.*side)[b] = (kinds.*side)[a], any = true;
            }
    };
    sort_into_kinds(&Map::letters, game.alphabet);
    sort_into_kinds(&Map::places, game.length);
}

namespace {

// Looks for maps that keep a position. Such a map also keeps how often each letter stands in each
// place, which rules out nearly all others without a look at the words.
class MapFinder {
public:
    MapFinder(const Team& team, const Position& at, const std::vector<Word>& forced)
        : game_(team.game),
          symmetries_(*team.symmetries),
          kinds_(symmetries_.kinds),
          at_(at),
          forced_(forced),
          uses_(game_.alphabet) {
        const auto count = [&](Word word, std::uint64_t times) {
            for (int i = 0; i < game_.length; ++i) uses_[game_.letters(word)[i]][i] += times;
        };
        for (Word word : at.set) count(word, 1);
        for (Word word : forced) count(word, game_.word_key(word).low);
        for (const auto& uses : uses_)
            for (int i = 0; i < game_.length; ++i) profiles_[i] += uses[i] * uses[i] * uses[i];
    }

    // Not all maps, but enough to make up the others by repeating them.
    std::vector<Map> find() {
        std::vector<Map> maps;
        // 1. Swaps of two letters. Those that no word has can all be swapped.
        for (int b = 0; b < game_.alphabet; ++b)
            for (int a = b; a-- > 0;) {
                if (kinds_.letters[a] != kinds_.letters[b] || uses_[a] != uses_[b]) continue;
                Map swap;
                std::swap(swap.letters[a], swap.letters[b]);
                if (!holds(swap)) continue;
                maps.push_back(swap);
                break;
            }
        // 2. For each two places, an order that takes one to the other and moves no earlier one.
        for (int b = 0; b < game_.length; ++b)
            for (int a = 0; a < b; ++a) {
                tries_ = kMostOrders;
                if (Map map; move(map, a, b)) maps.push_back(map);
            }
        return maps;
    }

private:
    static constexpr int kMostOrders = 24;

    // Swaps where two places go, and seeks an order for those after the first that makes a map.
    bool move(Map& map, int place, int other) {
        const int to = map.places[other];
        if (kinds_.places[place] != kinds_.places[to] || profiles_[place] != profiles_[to])
            return false;
        std::swap(map.places[place], map.places[other]);
        if (place + 1 == game_.length && tries_-- > 0 && rename(map) && holds(map)) return true;
        for (int next = place + 1; next < game_.length && tries_ > 0; ++next)
            if (move(map, place + 1, next)) return true;
        std::swap(map.places[place], map.places[other]);
        return false;
    }

    // Gives each letter the name of the first free one that is used as it would be.
    bool rename(Map& map) const {
        std::uint64_t taken = 0;
        for (int a = 0; a < game_.alphabet; ++a) {
            Uses moved{};
            for (int i = 0; i < game_.length; ++i) moved[map.places[i]] = uses_[a][i];
            int b = 0;
            while (taken >> b & 1 || kinds_.letters[a] != kinds_.letters[b] || uses_[b] != moved)
                if (++b == game_.alphabet) return false;
            map.letters[a] = std::uint8_t(b), taken |= std::uint64_t{1} << b;
        }
        return true;
    }

    // A word that is only promised has another deadline than an answer, whatever they weigh.
    bool holds(const Map& map) const {
        const auto stays = [&](Word word) { return symmetries_.image(map, word) == word; };
        const auto is_kept = [&](Word word) {
            const Word other = symmetries_.image(map, word);
            return at_.is_candidate(other) && at_.weight_of(other) == at_.weight_of(word) &&
                   (other < game_.answers) == (word < game_.answers);
        };
        return all_of(forced_, stays) && all_of(at_.set, is_kept);
    }

    using Uses = std::array<std::uint64_t, 10>;  // By place.
    const Game& game_;
    const Symmetries& symmetries_;
    const Map& kinds_;
    const Position& at_;
    const std::vector<Word>& forced_;
    std::vector<Uses> uses_;  // By letter.
    Uses profiles_{};         // What a place's uses come to, whatever the letters are called.
    int tries_ = 0;
};

}  // namespace

void Alike::find_maps(const Team& team, const Position& at, const std::vector<Word>& forced) {
    // A beam settles ties by a guess's number, which a map does not keep.
    if (!team.symmetries || !team.symmetries->any || at.policy.is_beam() ||
        at.set.size < team.threshold(14))
        return;
    symmetries_ = team.symmetries.get();
    maps_ = MapFinder(team, at, forced).find();
    if (!maps_.empty()) firsts_.resize(team.game.size, kNoWord);
}

// Guesses that are alike are all candidates or all not, and all avoided or all not. So the lowest
// number wins a tie.
Word Alike::find_first(Word guess) {
    if (firsts_[guess] != kNoWord) return firsts_[guess];
    std::vector<Word> like{firsts_[guess] = guess};
    for (std::size_t i = 0; i < like.size(); ++i)
        for (const Map& map : maps_)
            if (const Word other = symmetries_->image(map, like[i]); firsts_[other] == kNoWord)
                like.push_back(firsts_[other] = other);
    const Word first = *std::min_element(like.begin(), like.end());
    for (Word other : like) firsts_[other] = first;
    return first;
}

}  // namespace treebuild
