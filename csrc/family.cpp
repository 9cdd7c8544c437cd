#include "family.hpp"

namespace treebuild {

// Words are grouped by a short hash of their other letters. A collision only adds a stranger to
// the family, and any subset will do.
static std::vector<Word> largest_family(const Game& game, Set set) {
    constexpr std::size_t kSlots = 4096;
    std::uint8_t sizes[kSlots] = {}, most = 0;
    std::size_t best_slot = 0;
    int best_place = 0;
    for (Word word : set)
        for (int place = 0; place < game.length; ++place) {
            const std::size_t slot = game.hash_without(word, place) % kSlots;
            if (++sizes[slot] > most) most = sizes[slot], best_slot = slot, best_place = place;
        }
    std::vector<Word> family;
    for (Word word : set)
        if (game.hash_without(word, best_place) % kSlots == best_slot) family.push_back(word);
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
