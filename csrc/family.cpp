#include "family.hpp"

namespace treebuild {

namespace {

// Counts words by a hash of their other letters. A collision only adds strangers to a family, and
// any subset will do.
class Census {
public:
    explicit Census(std::size_t entries) : slots_(4 * entries + 1) {}

    int& operator[](std::uint32_t hash) {
        std::size_t i = std::uint64_t{hash} * slots_.size() >> 32;
        while (slots_[i].size && slots_[i].hash != hash) i = i + 1 < slots_.size() ? i + 1 : 0;
        slots_[i].hash = hash;
        return slots_[i].size;
    }

private:
    struct Slot {
        std::uint32_t hash;
        int size;
    };
    std::vector<Slot> slots_;
};

// Keeps only the largest family of `words`.
void keep_largest_family(const Game& game, std::vector<Word>& words) {
    Census census(words.size() * game.length);
    int most = 0, best_place = 0;
    std::uint32_t best_hash = 0;
    for (Word word : words)
        for (int place = 0; place < game.length; ++place) {
            const std::uint32_t hash = game.hash_without(word, place);
            if (const int size = ++census[hash]; size > most)
                most = size, best_hash = hash, best_place = place;
        }
    const auto stranger = [&](Word w) { return game.hash_without(w, best_place) != best_hash; };
    words.erase(std::remove_if(words.begin(), words.end(), stranger), words.end());
}

}  // namespace

std::vector<int> family_sizes(const Game& game) {
    std::vector<int> sizes(game.size);
    for (int place = 0; place < game.length; ++place) {
        Census census(game.size);
        for (int word = 0; word < game.size; ++word) ++census[game.hash_without(Word(word), place)];
        for (int word = 0; word < game.size; ++word)
            sizes[word] = std::max(sizes[word], census[game.hash_without(Word(word), place)]);
    }
    return sizes;
}

bool family_has_no_tree(Search& search, const Position& at) {
    if (!search.team.uses(kFamilies) || search.team.top_k > 0) return false;
    // As many words as there are guesses left can be tried one by one. In normal mode, four guesses
    // that each test several letters cope with all but the largest families.
    const bool roomy = search.game.mode == Mode::normal && at.left > 3;
    const int least = roomy ? search.team.threshold(3 * at.left, at.left + 1) : at.left + 1;
    if (at.left == kNoCap || at.set.size <= (roomy ? search.team.threshold(50, least) : least))
        return false;
    std::vector<Word> family;
    for (Word word : at.set)
        if (search.team.family_sizes[word] >= least) family.push_back(word);
    if (int(family.size()) < least) return false;
    keep_largest_family(search.game, family);
    const Set set{family.data(), int(family.size())};
    if (set.size < least || set.size == at.set.size) return false;
    Part part(search.game, {set, search.game.weight(set), at.left, at.asked, at.table});
    return search.solve(part, kNoTree) == kNoTree;
}

}  // namespace treebuild
