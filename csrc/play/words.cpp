#include "play/words.hpp"

namespace treebuild {

Id Words::add(const std::string& word) {
    constexpr char kJoint = '\x1f';
    std::string text = word;
    text.erase(std::remove(text.begin(), text.end(), kJoint), text.end());
    if (const auto known = find(text)) return *known;

    std::vector<std::uint32_t> codes;
    const bool jointed = text.size() < word.size();
    const auto goes_on = [&](char byte) {
        return jointed ? byte != kJoint : (byte & 0xC0) == 0x80;
    };
    for (auto start = word.begin(); start != word.end();) {
        const auto end = std::find_if_not(start + 1, word.end(), goes_on);
        const auto [entry, fresh] = codes_.try_emplace({start, end}, Id(alphabet_.size()));
        if (fresh) alphabet_.push_back(entry->first);
        codes.push_back(entry->second);
        start = end + (jointed && end != word.end());
    }
    if (texts_.empty()) length = int(codes.size());
    if (int(codes.size()) != length)
        throw Refusal{text + " is not a word of " + plural(length, "letter")};
    tiles_.insert(tiles_.end(), codes.begin(), codes.end());
    texts_.push_back(text);
    familiarity.push_back(0);
    is_slur.push_back(false);
    return ids_[text] = Id(texts_.size() - 1);
}

Ids Words::add_all(const Value& words) {
    Ids found;
    for (const Value& word : words.items()) found.push_back(add(word.text()));
    const std::string& text = words.text();
    for (std::size_t start = 0, end; start < text.size(); start = end + 1) {
        end = std::min(text.find(' ', start), text.size());
        found.push_back(add(text.substr(start, end - start)));
    }
    return found;
}

Rows Words::rows(const Value& pairs) {
    Rows found;
    for (const Value& pair : pairs.items()) {
        Row& row = found.emplace_back(Row{add(pair.items().at(0).text()), 0});
        for (char colour : pair.items().at(1).text())
            row.colours = 3 * row.colours + (colour == 'G' ? 2 : colour == 'Y');
    }
    return found;
}

std::optional<Id> Words::find(const std::string& text) const {
    const auto found = ids_.find(text);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

Value Words::texts(const Ids& words) const {
    Value::List found;
    for (Id word : words) found.push_back(text(word));
    return found;
}

std::string Words::colours(int feedback) const {
    std::string marks(length, 'B');
    for (int place = length; place-- > 0; feedback /= 3) marks[place] = "BYG"[feedback % 3];
    return marks;
}

std::string grouped(std::size_t number) {
    if (number < 1000) return std::to_string(number);
    return grouped(number / 1000) + "," + std::to_string(1000 + number % 1000).substr(1);
}

std::string plural(std::size_t count, const std::string& noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : noun.back() == 's' ? "es" : "s");
}

std::string join(const std::vector<std::string>& pieces, const std::string& between) {
    std::string text;
    for (const std::string& piece : pieces) text += (text.empty() ? "" : between) + piece;
    return text;
}

}  // namespace treebuild
