// Words as text.
#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "base/text.hpp"
#include "game/game.hpp"
#include "protocol/value.hpp"

namespace treebuild {

using Id =
    std::uint32_t;  // A word's place in `WordTable`. Unlike a Word, it holds for a whole game.
using Ids = std::vector<Id>;

struct Row {
    Id word;
    int colours;  // As `feedback` gives them.
};
using Rows = std::vector<Row>;

// Every word that has come up: the game's, and then any others that were played.
class WordTable {
public:
    // A word is its code points, or its tiles with U+001F between them if any tile is longer.
    Id add(std::string_view word);
    Ids add_all(const Value& words);  // One text, with spaces between the words.
    Rows rows(const Value& pairs);    // Each is a word and its colours, such as "BYBBG".

    std::optional<Id> find(const std::string& text) const;
    const std::string& text(Id word) const { return texts_[word]; }
    std::string shown(Id word) const {  // For people to read.
        const Value spelled = spellings.find(text(word));
        return spelled.given() ? spelled.text() : text(word);
    }
    Value texts(const Ids& words) const;
    std::string text(Row row) const { return shown(row.word) + "=" + colours(row.colours); }
    std::string colours(int feedback) const;

    const std::uint32_t* tiles(Id word) const { return &tiles_[std::size_t{word} * length]; }
    std::string tile(std::uint32_t code) const {
        return code < 256 ? std::string(1, char(code)) : long_tiles_[code - 256];
    }
    int feedback(Id guess, Id secret) const {
        return treebuild::feedback(tiles(guess), tiles(secret), length, counts);
    }
    int feedback(const std::string& colours) const;
    void keep_fitting(Ids& words, Row row) const;  // Those that would have given its colours.
    bool wins(Row row) const { return row.colours == feedback(row.word, row.word); }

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
    std::size_t slot(const std::string& text) const;
    std::uint32_t code(std::string_view tile);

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
