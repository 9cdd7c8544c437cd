// What a cell is, and what it is called.
#include "read/file.hpp"

namespace treebuild::reading {
namespace {

// By Cell::Heading, from kVague on.
const char* const kHeadings[] = {
    " list wordlist text name value item title vocab wordle ",
    " clue hint definition meaning note notes comment pos editor author category language date"
    " datum time ",
    " rank id index day no number puzzle ",
    " weight weights count counts freq frequency probability prob p score n occurrences gewicht"
    " anzahl häufigkeit aantal frequentie poids fréquence peso frecuencia ",
    " guess guesses opener openers ",
    " words answer answers solution solutions secret target targets entry entries term terms lemma"
    " token prime primes equation equations woord woorden wort wörter lösung mot mots palabra"
    " palabras parola parole palavra palavras kelime sana sanat ord slovo słowo słowa слово слова ",
    " word "};

using Marks = std::initializer_list<std::string_view>;
const Marks kSpaces = {"\t", "\n", "\xc2\xa0", "\xe2\x80\xaf"}, kSeparators = {",", ";"};
const Marks kPunctuation = {",",  ";", ":", "|", "(", ")", "[", "]", "*", "#", "`", "!",
                            "\"", "'", "“", "”", "‘", "’", "•", "–", "—", "=", ">", "<"};

// At spaces, and at `marks`.
std::vector<std::string> split(std::string text, Marks marks) {
    for (std::string_view mark : marks)
        for (std::size_t at = 0; (at = text.find(mark, at)) != text.npos; at += mark.size())
            text.replace(at, mark.size(), mark.size(), ' ');
    std::vector<std::string> pieces;
    for (std::size_t end = 0, at; (at = text.find_first_not_of(' ', end)) != text.npos;)
        end = text.find(' ', at), pieces.push_back(text.substr(at, end - at));
    return pieces;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c & 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }

// A count, a time, a score or a numbering, such as 1,234.5, -1e-6, 12%, 4/6, #12 or 3).
bool is_number(const std::string& text) {
    std::string bare = join(split(join(split(text, kSpaces), ""), {"’", "−"}), "");
    if (const std::size_t e = bare.find_first_of("eE"); e && e < bare.size() - 1 && !bare.empty())
        bare.erase(e, 1 + (bare[e + 1] == '-' || bare[e + 1] == '+'));
    const std::size_t start = bare.find_first_of("-+#(") == 0;
    return bare.find_first_not_of("0123456789.,':/%)", start) == bare.npos &&
           std::any_of(bare.begin(), bare.end(), is_digit);
}

TextCell::Kind kind_of(const std::string& text, bool spaced) {
    if (text.empty()) return TextCell::kEmpty;
    if (std::any_of(text.begin(), text.end(), is_digit)) {
        if (marked_date(text)) return TextCell::kDate;
        if (is_number(text)) return TextCell::kNumber;
    } else if (text == "•" || text == "–" || text == "—" ||
               std::none_of(text.begin(), text.end(), is_letter)) {
        return TextCell::kSign;
    }
    return spaced ? TextCell::kPhrase : TextCell::kWord;
}

void add_tokens(const TextCell* cell, TextCells& found) {
    if (cell->pieces.empty() || cell->accepted)
        found.push_back(cell);
    else
        for (const TextCell* piece : cell->pieces) add_tokens(piece, found);
}

}  // namespace

bool TextCell::is_one_of(const char* names) const {
    return kind == kWord && std::string_view(names).find(" " + name + " ") != name.npos;
}

bool TextCell::is_letters() const { return std::all_of(text.begin(), text.end(), is_letter); }

double TextCell::whole_number() const {
    double value = 0;
    for (std::size_t n = 0; n < text.size() && kind == kNumber; ++n)
        if (is_digit(text[n]))
            value = 10 * value + (text[n] - '0');
        else if (text.size() < n + 4 || !is_digit(text[n + 3]))
            break;
    return value;
}

TextCells tokens(const TextCells& cells) {
    TextCells found;
    for (const TextCell* cell : cells) add_tokens(cell, found);
    return those(std::move(found), is_given);
}

std::string quoted(const TextCells& cells, const std::string& between) {
    std::vector<std::string> texts;
    for (const TextCell* cell : first(those(cells, is_given), 8)) texts.push_back(cell->text);
    return join(texts, between);
}

const TextCell* File::cell(std::string written) {
    written.erase(written.find_last_not_of(" \t\n") + 1);
    written.erase(0, written.find_first_not_of(" \t\n"));
    if (const auto found = known_.find(written); found != known_.end()) return found->second;
    TextCell& made = cells.emplace_back();
    made.text = made.name = written;
    for (char& c : made.name) c += c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0;
    known_[made.text] = &made;

    std::vector<std::string> pieces = split(written, kSpaces);
    made.kind = kind_of(written, pieces.size() > 1);
    if (pieces.size() == 1 && past) {
        pieces = split(written, kPunctuation);
        if (pieces.size() == 1 && pieces[0].size() > 1 && pieces[0].back() == '.')
            pieces[0].pop_back();
        // Here, all that starts with a digit is a label, unless the game accepts it.
        if (made.kind == TextCell::kWord && is_digit(written[0])) made.kind = TextCell::kNumber;
    } else if (pieces.size() == 1 && (made.kind != TextCell::kNumber || written.back() == ',')) {
        pieces = split(written, kSeparators);
    }
    if (pieces.empty() && !written.empty()) pieces = {""};
    if (pieces != std::vector{written})
        for (const std::string& piece : pieces) made.pieces.push_back(cell(piece));
    return &made;
}

File::File(const Value& file)
    : name(file["name"].text()),
      key(file["key"].text()),
      past(file["role"].text() == "past"),
      weighted(file["role"].text() == "weights"),
      has_data(file["data"].given()),
      naming(file["role"].text() == "names"),
      mixed(naming || file["mixed"].flag()),
      has_path_(file["has_path"].flag()) {
    cell(""), cell(key);
    const Value rows = file["rows"], given = file["data"];
    const bool spaced = file["separator"].text() == " ";
    std::size_t number = 1, count = 0;
    for (const Value& row : rows.items()) {
        Line line{number++, {}, spaced || row.items().size() == 1};
        for (const Value& item : row.items()) {
            line.cells.push_back(cell(item.text()));
            number += std::size_t(std::count(item.text().begin(), item.text().end(), '\n'));
        }
        if (spaced && number > line.number + 1)
            throw refusal(line.number, "a quote opens here, and does not close on this line");
        if (!width(line)) continue;
        // No line of one answer has so many cells.
        count += line.cells.size() > 100 ? line.cells.size() : 1;
        text.lines.push_back(std::move(line));
    }
    if (given.given()) add_data(*this, given, "");
    for (const Grid& table : data) count = std::max(count, table.lines.size());
    if (past && count > kMostPast) throw too_long();
}

void File::spell(const Value& spelling, const std::function<bool(const std::string&)>& accepts) {
    const Value spelled = spelling["spelled"], sizes = spelling["sizes"];
    const std::string capitals = spelling["capitals"].text();
    std::unordered_map<std::string, TextCell::Heading> headings;
    for (int kind = TextCell::kVague; kind <= TextCell::kTheWord; ++kind)
        for (const std::string& heading : split(kHeadings[kind - 1], {}))
            headings[heading] = TextCell::Heading(kind);
    for (std::size_t n = 1; n < cells.size(); ++n) {
        TextCell& each = cells[n];
        each.spelled = spelled.items().at(n).text();
        each.size = int(sizes.items().at(n).integer()), each.capitals = capitals.at(n) - '0';
        if ((each.accepted = accepts(each.spelled))) each.kind = TextCell::kWord;
        if (std::any_of(each.name.begin(), each.name.end(), [](char c) { return c & 0x80; }))
            each.name = each.spelled;
        if (each.name.size() > 1 && each.name.back() == ':') each.name.pop_back();
        if (const auto found = headings.find(each.name); found != headings.end())
            each.heading = found->second;
    }
}

Refusal File::choice(const std::string& problem, const std::vector<std::string>& keys) const {
    const std::string example = has_path_ ? ", as in " + name + ":" + keys[0] : "";
    return {place(0) + problem + ". Choose one" + example, "input", keys};
}

Value unspelled(const Value& request) {
    const File file(request["file"]);
    Value::List texts;
    for (const TextCell& cell : file.cells) texts.push_back(cell.text);
    return texts;
}

}  // namespace treebuild::reading
