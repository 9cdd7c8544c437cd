// How a game stands, in the sentences that both the terminal and the page show to a player. To a
// player, the answers are the likely words, and the other accepted words are the rare ones.
#include "play/boards_state.hpp"
#include "play/review.hpp"

namespace treebuild {
namespace {

constexpr std::size_t kFewWords = 8;  // No more than these are named.

std::string percent(double share) {
    return share < 0.0005 ? "less than 0.1%" : decimal(100 * share, 1) + "%";
}

// Slurs are never named.
std::string named(const WordTable& words, const Ids& some) {
    return join(mapped(words.without_slurs(some), [&](Id word) { return words.shown(word); }));
}

std::string words_left(const Rules& rules, const Ids& left, const Ids& rare) {
    const bool few = left.size() <= kFewWords;
    const std::string names = few ? named(*rules.words, left) : "";
    const std::string example = few ? named(*rules.words, first(rare, 1)) : "";
    const std::string count =
        !rules.weight_of(left[0])
            ? "No likely word fits. " + plural(left.size(), "rare word")
            : plural(left.size(), left.size() == 1 && !rare.empty() ? "likely word" : "word");
    return count + " left" + (names.empty() ? "." : ": " + names + ".") +
           (example.empty() ? ""
                            : " The secret could also be a rare word, such as " + example + ".");
}

std::string last_guess(const Rules& rest, const Ids& rare, Id word) {
    const double share = double(rest.weight_of(word).value_or(0)) / double(rest.weight());
    return ": " + rest.words->shown(word) +
           (share == 1  ? rare.empty() ? " is sure to win" : " is likely to win"
            : share > 0 ? " wins " + percent(share) + " of the time"
            : rest.weight_of(word) || holds(rare, word) ? " is unlikely to win"
                                                        : " cannot win");
}

// What could lose the game after a `move`. `wide` is whether the game's promise covers rare words.
std::string risk_of(const WordTable& words, const Value& move, Id word, bool wide) {
    const std::string kind = move.find("guarantee").text(), why = move.find("why").text();
    const auto other = words.find(move.find("instead").text());
    const double chance = move.find("chance_of_losing").real();
    const std::string win = wide && !chance ? "a sure win against rare words" : "a sure win";
    const std::string reason = why == "forced"      ? ", since the first guesses are fixed"
                               : why == "objective" ? ", since it ignores words that have no chance"
                               : why == "search"    ? ", since not every word was tried"
                                                    : "";
    std::vector<std::string> said;
    if (kind == "lost") said.push_back("No guess can give " + win + " now.");
    if (kind == "unknown") said.push_back("No way to " + win + " was found, but there may be one.");
    if (kind == "waived")
        said.push_back("Playing " + words.shown(word) + " gives up " + win + reason + ".");
    if (other) said.push_back("Playing " + words.shown(*other) + " would keep it.");
    if (chance) said.push_back("The chance of losing is " + percent(chance) + ".");
    return join(said, " ");
}

}  // namespace

std::vector<std::string> remarks_on(const Rules& rules, const Ids& played, const Rows& rows) {
    std::vector<std::string> remarks;
    for (std::size_t n = 0; n < played.size(); ++n) {
        const std::string word = rules.words->shown(played[n]);
        if (!rules.accepts(played[n]))
            remarks.push_back(word + " is not in the word lists, and is taken as played");
        if (const auto fault = rules.violation(played[n], first(rows, n)))
            remarks.push_back(word + " is illegal in " + rules.mode_name() + " mode: " + *fault);
    }
    return remarks;
}

Value status(OpenGame& game, const Value& request) {
    const Rules& rules = game.rules;
    WordTable& words = game.words;
    const Ids open = words.add_all(request["word"]);
    const Value given = request["move"], guess = given.find("guess");
    const bool planned = !open.empty() && (!guess.given() || guess.text() == words.text(open[0]));
    const Value move = when(planned, given), expected = move.find("expected");
    std::string left, outlook, ending, risk, unsafe;
    if (expected.given())
        outlook = (move.find("estimated").flag() ? "About " : "") + decimal(expected.real(), 2) +
                  " guesses to go on average";

    Ids played;
    Rows rows;
    int limit = rules.limit();
    bool won, lost;
    if (request["boards"].given()) {
        const BoardsState state(game, request);
        played = state.played, limit = state.cap, won = !state.open, lost = state.is_lost();
        for (const Board& board : state.boards)
            if (!board.solved)
                left += (left.empty() ? "Words left: " : ", ") + grouped(board.candidates.size()) +
                        " on " + state.name(board);
        left += ".";
        if (limit && move.find("guarantee").text() == "kept")
            outlook += ". The win is sure, unless a secret is a rare word";
    } else {
        const Ids refused = words.add_all(request["refused"]);
        played = words_of(rows = words.rows(request["rows"]));
        won = !rows.empty() && words.wins(rows.back()), lost = rules.is_late(rows.size() + !won);
        if (!won) {
            const Rules rest = rest_of(rules, rows, refused);
            const Ids rare = rules.besides(rest.answers, rows, refused);
            left = words_left(rules, rest.answers, rare);
            if (int(rows.size()) + 1 == limit)
                ending = "This is the last guess" +
                         (open.empty() ? "" : last_guess(rest, rare, open[0])) + ".";
        }
        if (expected.given())
            outlook += ", and " + grouped(move.find("worst").integer()) + " at most";
        // A tree may lack the rare words.
        const bool unknown = expected.given() && limit && !move.find("worst_of_all").given();
        if (!rows.empty() && !lost && !move.find("chance_of_losing").real())
            outlook += move.find("at_risk").flag() ? ", but a rare word could lose"
                       : unknown                   ? ", unless the secret is a rare word"
                                                   : "";
        if (rows.empty() && !open.empty() && rules.accepts(open[0]))
            if (const auto table = Openers::find(rules, game.tables)) {
                const std::string standing = coach(rules, table->standing(open[0]));
                if (!table->fits(open[0])) unsafe = standing + ".";
                if (table->fits(open[0]) && !expected.given()) outlook = standing;
            }
    }

    const bool last = !ending.empty(), obvious = expected.real() == 1;
    if (lost)
        ending = won ? "That is more than the game's " + plural(limit, "guess") + "."
                     : "The game is lost, since it allows " + plural(limit, "guess") +
                           ". You can play on.";
    // On several boards, a sure win is seldom settled early. That alone is no cause for alarm.
    const bool unsettled = request["boards"].given() &&
                           move.find("guarantee").text() == "unknown" &&
                           !move.find("chance_of_losing").real();
    if (planned && !won && !lost && !last && !unsettled)
        risk = risk_of(words, move, open[0], rules.never_lose && !request["boards"].given());
    if (!unsafe.empty()) risk = risk.empty() ? unsafe : risk + " " + unsafe;
    if (planned && !won && guess.given() && words.is_slur[open[0]])
        risk += std::string(risk.empty() ? "" : " ") +
                "The word to play is offensive, but no other does as well here.";
    if (!won) append(played, open);
    return record({{"left", won ? "" : left},
                   {"outlook", won || last || obvious || outlook.empty() ? "" : outlook + "."},
                   {"ending", ending},
                   {"risk", risk},
                   {"remarks", remarks_on(rules, played, rows)}});
}

}  // namespace treebuild
