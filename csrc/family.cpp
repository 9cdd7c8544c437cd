#include "family.hpp"

namespace treebuild {

// Words are grouped by a hash of their other letters. A collision only adds strangers to the
// family, and any subset will do.
static std::vector<Word> largest_family(const Game& game, Set set) {
    struct Slot {
        std::uint32_t hash, size;
    };
    std::vector<Slot> slots(4 * std::size_t(set.size) * game.length);
    Slot best{};
    int best_place = 0;
    for (Word word : set)
        for (int place = 0; place < game.length; ++place) {
            const std::uint32_t hash = game.hash_without(word, place);
            std::size_t i = std::uint64_t{hash} * slots.size() >> 32;
            while (slots[i].size && slots[i].hash != hash) i = i + 1 < slots.size() ? i + 1 : 0;
            slots[i] = {hash, slots[i].size + 1};
            if (slots[i].size > best.size) best = slots[i], best_place = place;
        }
    std::vector<Word> family;
    for (Word word : set)
        if (game.hash_without(word, best_place) == best.hash) family.push_back(word);
    return family;
}

bool family_has_no_tree(Search& search, const Position& at) {
    if (!search.team.uses(kFamilies) || search.team.top_k > 0) return false;
    // As many words as there are guesses left can be tried one by one. In normal mode, four guesses
    // that each test several letters cope with all but the largest families.
    const bool roomy = search.game.mode == Mode::normal && at.left > 3;
    const int least = roomy ? search.team.threshold(3 * at.left, at.left + 1) : at.left + 1;
    if (at.left == kNoCap || at.set.size <= (roomy ? search.team.threshold(50, least) : least))
        return false;
    const std::vector<Word> family = largest_family(search.game, at.set);
    const Set set{family.data(), int(family.size())};
    if (set.size < least || set.size == at.set.size) return false;
    Part part(search.game, {set, search.game.weight(set), at.left, at.asked, at.table});
    return search.solve(part, kNoTree) == kNoTree;
}

}  // namespace treebuild
