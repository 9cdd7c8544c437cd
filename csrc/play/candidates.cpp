// What follows from the rows without a search: the words left, or why there are none.
#include "play/play.hpp"

namespace treebuild {
namespace {

// One tile whose colour, if it were another, would make some words fit.
struct Fix {
    std::size_t row, place;
    std::string colours;  // Of the mended row.
    Ids words;
};

// Those that fit earlier words of `tried` come first.
std::vector<Fix> fixes_for(const WordTable& words, const Rows& rows, const Ids& tried) {
    std::vector<Fix> fixes;
    for (Id word : tried) {
        std::vector<Fix> wrong;
        for (std::size_t n = 0; n < rows.size() && wrong.size() < 2; ++n) {
            const std::string real = words.colours(words.feedback(rows[n].word, word));
            const std::string given = words.colours(rows[n].colours);
            for (std::size_t i = 0; i < real.size(); ++i)
                if (real[i] != given[i]) wrong.push_back({n, i, real, {}});
        }
        // A word that was played before the last row would have ended the game.
        const auto played = [&](Row row) { return row.word == word; };
        if (wrong.size() != 1 || std::any_of(rows.begin(), rows.end() - 1, played)) continue;
        auto fix = std::find_if(fixes.begin(), fixes.end(), [&](const Fix& other) {
            return other.row == wrong[0].row && other.colours == wrong[0].colours;
        });
        (fix == fixes.end() ? fixes.emplace_back(wrong[0]) : *fix).words.push_back(word);
    }
    return fixes;
}

// The accepted words that are worth suggesting, likeliest first.
Ids likeliest(const Rules& rules, const Ids& refused) {
    Ids words = rules.words->without_slurs(rules.fitting(rules.accepted(), {}, refused));
    sort_by(words, [&](Id word) { return -rules.weight_of(word).value_or(-1); });
    return words;
}

}  // namespace

std::string explain_no_fit(const Rules& rules, const Rows& rows, const Ids& refused) {
    const WordTable& words = *rules.words;
    const auto fixes = first(fixes_for(words, rows, likeliest(rules, refused)), 8);
    if (fixes.empty())
        return "no word fits that feedback, and no change of a single tile would make one fit";
    const bool counts = kWithCounts && words.counts;
    std::string text = "no word fits that feedback. One of these ";
    text += counts ? "rows may be wrong:" : "tiles may be wrong:";
    for (const Fix& fix : fixes) {
        const Id guess = rows[fix.row].word;
        const char colour = fix.colours[fix.place];
        const std::string change = ", tile " + grouped(fix.place + 1) + " (" +
                                   words.tile(words.tiles(guess)[fix.place]) + "): if " +
                                   (colour == 'G'   ? "green, "
                                    : colour == 'Y' ? "yellow, "
                                                    : "grey, ");
        text += "\n  guess " + grouped(fix.row + 1) + (counts ? ": " : change) +
                words.shown(guess) + "=" + fix.colours + " fits " + words.shown(fix.words[0]);
        if (fix.words.size() > 1) text += " and " + grouped(fix.words.size() - 1) + " more";
    }
    return text;
}

Value clash_of(const Rules& rules, const Rows& rows, const Ids& refused, bool any_left) {
    const WordTable& words = *rules.words;
    const auto clash = [](const char* kind, Value::List blamed = {}, Value::List fixes = {}) {
        return record({{"kind", kind}, {"rows", blamed}, {"fixes", fixes}});
    };
    const bool won = !rows.empty() && words.wins(rows.back());
    if (any_left) return {};
    // A win names the secret, which the lists may lack.
    const Ids possible = won ? Ids{rows.back().word} : rules.accepted();
    if (!rules.fitting(possible, rows).empty()) return when(!won, clash("refused"));

    Rows needed = rows;
    Value::List blamed, fixes;
    for (std::size_t n = 0; n < rows.size(); ++n) {
        Rows others = needed;
        others.erase(others.begin() + blamed.size());
        if (!words.wins(rows[n]) && rules.fitting(possible, others).empty())
            needed = others;
        else
            blamed.push_back(n);
    }
    Ids tried = likeliest(rules, refused);
    if (won) tried.insert(tried.begin(), rows.back().word);
    for (const Fix& fix : first(fixes_for(words, rows, tried), 4))
        fixes.push_back(record({{"row", fix.row},
                                {"place", fix.place},
                                {"colours", fix.colours},
                                {"word", words.text(fix.words[0])}}));
    return clash("no word", blamed, fixes);
}

static void refuse_rows_after_a_win(const WordTable& words, const Rows& rows) {
    for (std::size_t n = 0; n + 1 < rows.size(); ++n)
        if (words.wins(rows[n]))
            throw Refusal{"the game is over: " + words.text(rows[n].word) + " won it"};
}

Rules rest_of(const Rules& rules, const Rows& rows, const Ids& refused) {
    refuse_rows_after_a_win(*rules.words, rows);
    Rules rest = rules.after(rows, refused);
    if (rest.answers.empty()) throw Refusal{explain_no_fit(rules, rows, refused), "no word"};
    return rest;
}

Value look(OpenGame& game, const Value& request) {
    const Rows rows = game.words.rows(request["rows"]);
    const Ids refused = game.words.add_all(request["refused"]);
    const Rules rest = game.rules.after(rows, refused);
    return record({{"candidates", game.words.texts(rest.answers)},
                   {"weights", rest.weights},
                   {"exponent", rest.exponent},
                   {"others", game.words.texts(game.rules.besides(rest.answers, rows, refused))},
                   {"promised", game.words.texts(rest.promised)},
                   {"legal", game.words.texts(request["legal"].flag() ? rest.others : Ids{})},
                   {"clash", clash_of(game.rules, rows, refused, !rest.answers.empty())}});
}

Rules checked_rest(OpenGame& game, const Value& request, bool any_word) {
    const Rules& rules = game.rules;
    const WordTable& words = game.words;
    const Rows rows = game.words.rows(request["rows"]);
    refuse_rows_after_a_win(words, rows);
    for (std::size_t n = 0; n < rows.size() && !any_word; ++n)
        if (const auto fault = rules.violation(rows[n].word, first(rows, n)))
            throw Refusal{words.text(rows[n].word) + " is illegal in " + rules.mode_name() +
                          " mode: " + *fault};
    if (rows.empty() || !words.wins(rows.back()))
        return rest_of(rules, rows, game.words.add_all(request["refused"]));
    if (!request["any_win"].flag() && rules.fitting({rows.back().word}, rows).empty())
        throw Refusal{words.text(rows.back().word) +
                          " would not have given the earlier rows' colours. Mend one of them",
                      "no word"};
    Rules rest = rules;
    rest.answers = {rows.back().word}, rest.weights = {1};
    return rest;
}

// Whether the secret may still be an answer.
Value check(OpenGame& game, const Value& request) {
    return game.rules.weight_of(checked_rest(game, request, false).answers[0]).has_value();
}

// Words and rows of colours pair up in their order. A word beyond the rows is the secret, which
// gives any colours that are missing, and is the winning guess if one was left.
Value played(OpenGame& game, const Value& request) {
    const Rules& rules = game.rules;
    WordTable& words = game.words;
    const Ids guesses = words.add_all(request["words"]);
    const Value colours = request["colours"];
    const std::size_t coloured = colours.items().size();
    if (guesses.empty() && !coloured)
        throw Refusal{"give the guesses that were played, ending with the secret"};
    if (coloured && guesses.size() != coloured && guesses.size() != coloured + 1)
        throw Refusal{"each row of colours needs the word that was played, but there are " +
                      plural(coloured, "row") + " and " +
                      (guesses.empty() ? "no words" : plural(guesses.size(), "word")) +
                      ". Give the words in their order, before or after the colours"};

    std::optional<Id> secret;
    if (request["secret"].given()) secret = words.add(request["secret"].text());
    if (guesses.size() > coloured) secret = guesses.back();
    if (request["remark"].flag() && !coloured && int(guesses.size()) == rules.limit())
        game.context.note("the last word, " + words.shown(*secret) +
                          ", is taken to be the secret. If you lost, add the secret after it");
    Rows rows;
    for (std::size_t n = 0; n < guesses.size(); ++n) {
        const bool won = n && words.wins(rows.back());
        if (n + 1 == guesses.size() && n >= coloured && (won || rules.is_late(n + 1))) break;
        if (won)
            throw Refusal{words.shown(rows.back().word) +
                          " is the secret, so the game ended at guess " + grouped(n)};
        if (const auto fault = rules.violation(guesses[n], rows))
            throw Refusal{"guess " + grouped(n + 1) + ", " + words.shown(guesses[n]) +
                          ", is illegal in " + rules.mode_name() + " mode: " + *fault};
        rows.push_back({guesses[n], n < coloured ? words.feedback(colours.items()[n].text())
                                                 : words.feedback(guesses[n], *secret)});
    }
    if (!secret && words.wins(rows.back())) secret = rows.back().word;
    if (!secret) rest_of(rules, rows);
    if (const Ids left = rules.fitting(rules.accepted(), rows);
        !secret && left.size() == 1 && rules.is_late(rows.size() + 1))
        secret = left[0];

    Value::List pairs;
    for (Row row : rows) {
        if (secret && words.feedback(row.word, *secret) != row.colours)
            throw Refusal{"the secret, " + words.shown(*secret) + ", does not fit guess " +
                          grouped(pairs.size() + 1) + ", " + words.text(row) + ": it gives " +
                          words.colours(words.feedback(row.word, *secret))};
        pairs.push_back(Value::List{words.text(row.word), words.colours(row.colours)});
    }
    return record({{"rows", pairs}, {"secret", secret ? words.text(*secret) : Value()}});
}

Value violation(OpenGame& game, const Value& request) {
    const Id word = game.words.add(request["word"].text());
    const auto found = game.rules.violation(word, game.words.rows(request["rows"]));
    return found ? Value(*found) : Value();
}

}  // namespace treebuild
