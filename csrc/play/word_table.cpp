#include "play/word_table.hpp"

namespace treebuild {

// Where `text` is in the hash table, or would go.
std::size_t WordTable::slot(const std::string& text) const {
    std::size_t at = std::hash<std::string>()(text);
    while (slots_[at %= slots_.size()] && texts_[slots_[at] - 1] != text) ++at;
    return at;
}

std::uint32_t WordTable::code(std::string_view tile) {
    if (tile.size() == 1) return std::uint8_t(tile[0]);
    const auto [entry, fresh] = codes_.try_emplace(std::string(tile), 256 + codes_.size());
    if (fresh) long_tiles_.push_back(entry->first);
    return entry->second;
}

Id WordTable::add(std::string_view word) {
    constexpr char kJoint = '\x1f';
    std::string text(word);
    text.erase(std::remove(text.begin(), text.end(), kJoint), text.end());
    if (2 * texts_.size() >= slots_.size()) {
        slots_.assign(4 * slots_.size(), 0);
        for (Id each = 0; each < texts_.size(); ++each) slots_[slot(texts_[each])] = each + 1;
    }
    Id& place = slots_[slot(text)];
    if (place) return place - 1;

    const std::size_t before = tiles_.size();
    const bool jointed = text.size() < word.size();
    for (std::size_t start = 0, end = 1; start < word.size();
         start = end + jointed, end = start + 1) {
        while (end < word.size() && (jointed ? word[end] != kJoint : (word[end] & 0xC0) == 0x80))
            ++end;
        tiles_.push_back(code(word.substr(start, end - start)));
    }
    if (texts_.empty()) length = int(tiles_.size());
    if (tiles_.size() - before != std::size_t(length)) {
        tiles_.resize(before);
        throw Refusal{text + " is not a word of " + plural(length, "letter")};
    }
    std::uint64_t start = 0, set = 0;
    for (std::size_t i = 0; i < 8; ++i)
        start = start << 8 | std::uint8_t(i < text.size() ? text[i] : 0);
    bits_.resize(256 + codes_.size());
    for (std::size_t i = before; i < tiles_.size(); ++i) {
        if (!bits_[tiles_[i]]) bits_[tiles_[i]] = next_bit_, next_bit_ <<= 1;
        set |= bits_[tiles_[i]];
    }
    starts_.push_back(start), sets_.push_back(set);
    texts_.push_back(std::move(text));
    familiarity.push_back(0);
    is_slur.push_back(false);
    return (place = Id(texts_.size())) - 1;
}

// A word has each tile that the row coloured, and no other tile of the row. That rules out most,
// though counts do not say which tiles those are.
void WordTable::keep_fitting(Ids& words, Row row) const {
    const std::string marks = colours(row.colours);
    std::uint64_t coloured = 0;
    for (int i = 0; i < length; ++i) coloured |= marks[i] == 'B' ? 0 : bits_[tiles(row.word)[i]];
    const std::uint64_t played = sets_[row.word];
    const auto is_out = [&](Id word) {
        return (!counts && (sets_[word] & played) != coloured) ||
               feedback(row.word, word) != row.colours;
    };
    words.erase(std::remove_if(words.begin(), words.end(), is_out), words.end());
}

Ids WordTable::add_all(const Value& words) {
    Ids found;
    for (const std::string_view word : split_at_spaces(words.text())) found.push_back(add(word));
    return found;
}

int WordTable::feedback(const std::string& colours) const {
    if (colours.size() != std::size_t(length) || colours.find_first_not_of("BYG") != colours.npos)
        throw Refusal{"'" + colours + "' is not a row of colours", "request"};
    int number = 0;
    for (char colour : colours) number = 3 * number + (colour == 'G' ? 2 : colour == 'Y');
    return number;
}

Rows WordTable::rows(const Value& pairs) {
    Rows found;
    for (const Value& pair : pairs.items())
        found.push_back({add(pair.items().at(0).text()), feedback(pair.items().at(1).text())});
    return found;
}

std::optional<Id> WordTable::find(const std::string& text) const {
    const Id place = slots_[slot(text)];
    return place ? std::optional(place - 1) : std::nullopt;
}

Value WordTable::texts(const Ids& words) const {
    Value::List found;
    for (Id word : words) found.push_back(text(word));
    return found;
}

std::string WordTable::colours(int feedback) const {
    std::string marks(length, 'B');
    for (int place = length; place-- > 0; feedback /= 3) marks[place] = "BYG"[feedback % 3];
    return marks;
}

}  // namespace treebuild
