// Words as text.
#pragma once

#include <unordered_map>

#include "game/game.hpp"
#include "protocol/value.hpp"

namespace treebuild {

using Id = std::uint32_t;  // A place in `WordTable`. Unlike a Word, it holds for a whole game.
using Ids = std::vector<Id>;

struct Row {
    Id word;
    int colours;  // As `feedback` gives them.
};
using Rows = std::vector<Row>;

inline Ids words_of(const Rows& rows) {
    return mapped(rows, [](Row row) { return row.word; });
}

// Every word that has come up: the game's, and then any others that were played.
class WordTable {
public:
    // A word is its code points, or its tiles with U+001F between them if any tile is longer.
    Id add(std::string_view word) {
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
            while (end < word.size() &&
                   (jointed ? word[end] != kJoint : (word[end] & 0xC0) == 0x80))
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

    // One text, with spaces between the words.
    Ids add_all(const Value& words) {
        return mapped(split_at_spaces(words.text()),
                      [&](std::string_view word) { return add(word); });
    }

    // Each is a word and its colours, such as "BYBBG".
    Rows rows(const Value& pairs) {
        Rows found;
        for (const Value& pair : pairs.items())
            found.push_back({add(pair.items().at(0).text()), feedback(pair.items().at(1).text())});
        return found;
    }

    std::optional<Id> find(const std::string& text) const {
        const Id place = slots_[slot(text)];
        return place ? std::optional(place - 1) : std::nullopt;
    }

    const std::string& text(Id word) const { return texts_[word]; }
    std::string shown(Id word) const {  // For people to read.
        const Value spelled = spellings.find(text(word));
        return spelled.given() ? spelled.text() : text(word);
    }
    Value texts(const Ids& words) const {
        return mapped(words, [&](Id word) { return Value(text(word)); });
    }
    std::string text(Row row) const { return shown(row.word) + "=" + colours(row.colours); }

    std::string colours(int feedback) const {
        std::string marks(length, 'B');
        for (int place = length; place-- > 0; feedback /= 3) marks[place] = "BYG"[feedback % 3];
        return marks;
    }

    const std::uint32_t* tiles(Id word) const { return &tiles_[std::size_t{word} * length]; }
    std::string tile(std::uint32_t code) const {
        return code < 256 ? std::string(1, char(code)) : long_tiles_[code - 256];
    }
    int feedback(Id guess, Id secret) const {
        return treebuild::feedback(tiles(guess), tiles(secret), length, counts);
    }

    int feedback(const std::string& colours) const {
        if (colours.size() != std::size_t(length) ||
            colours.find_first_not_of("BYG") != colours.npos)
            throw Refusal{"'" + colours + "' is not a row of colours", "request"};
        int number = 0;
        for (char colour : colours) number = 3 * number + (colour == 'G' ? 2 : colour == 'Y');
        return number;
    }

    // Those that would have given its colours.
    // A word has each tile that the row coloured, and no other tile of the row. That rules out
    // most, though counts do not say which tiles those are.
    void keep_fitting(Ids& words, Row row) const {
        const std::string marks = colours(row.colours);
        std::uint64_t coloured = 0;
        for (int i = 0; i < length; ++i)
            coloured |= marks[i] == 'B' ? 0 : bits_[tiles(row.word)[i]];
        const std::uint64_t played = sets_[row.word];
        drop_if(words, [&](Id word) {
            return (!counts && (sets_[word] & played) != coloured) ||
                   feedback(row.word, word) != row.colours;
        });
    }

    bool wins(Row row) const { return row.colours == feedback(row.word, row.word); }

    Ids slurs_among(const Ids& words) const {
        return those(words, [&](Id word) { return is_slur[word]; });
    }
    Ids without_slurs(const Ids& words) const {
        return those(words, [&](Id word) { return !is_slur[word]; });
    }

    // Compares words by code point, which is the order of every list.
    auto order() const {
        return [this](Id a, Id b) {
            return starts_[a] != starts_[b] ? starts_[a] < starts_[b] : texts_[a] < texts_[b];
        };
    }

    int length = 0;
    bool counts = false;           // Feedback tells only how many tiles have each colour.
    std::vector<int> familiarity;  // By word, as in Lists.
    std::vector<bool> is_slur;
    bool plurals_count = false;
    Value spellings;  // A map, of the words that are shown otherwise than they are played.

private:
    // Where `text` is in the hash table, or would go.
    std::size_t slot(const std::string& text) const {
        std::size_t at = std::hash<std::string>()(text);
        while (slots_[at %= slots_.size()] && texts_[slots_[at] - 1] != text) ++at;
        return at;
    }

    std::uint32_t code(std::string_view tile) {
        if (tile.size() == 1) return std::uint8_t(tile[0]);
        const auto [entry, fresh] = codes_.try_emplace(std::string(tile), 256 + codes_.size());
        if (fresh) long_tiles_.push_back(entry->first);
        return entry->second;
    }

    std::vector<std::string> texts_, long_tiles_;  // A tile of one byte has that for its code.
    std::vector<std::uint32_t> tiles_;
    std::vector<std::uint64_t> starts_;  // Each word's first eight bytes, which mostly order it.
    std::vector<std::uint64_t> sets_;    // The bits of each word's tiles.
    std::vector<std::uint64_t> bits_;    // By code. Only the first 64 tiles to come up have one.
    std::uint64_t next_bit_ = 1;
    std::unordered_map<std::string, std::uint32_t> codes_;
    Ids slots_ = Ids(1 << 15);  // Each holds an id plus 1, or 0.
};

}  // namespace treebuild
