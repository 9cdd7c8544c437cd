// A review in plain words. Its figures are in guesses, and "lose" is kept for losing the game.
#include "play/review.hpp"

namespace treebuild {
namespace {

const char* const kVerdicts[] = {"best", "good", "costly", "blunder"};
constexpr double kLucky = 0.25, kVeryLucky = 0.75;  // The least luck for each, either way.

std::string in_guesses(double amount, bool estimated = false) {
    const auto hundredths = std::size_t(std::nearbyint(std::abs(amount) * 100));
    if (!hundredths) return "less than 0.01 of a guess";
    const std::string about = estimated ? "about " : "";
    if (hundredths % 100 == 0) return about + plural(hundredths / 100, "guess");
    return about + decimal(std::abs(amount), 2) + (hundredths < 100 ? " of a guess" : " guesses");
}

// Why the `best` word does better than the one that was played, by what a player can count.
std::string reason_for(const Rules& rules, Id best, const ReviewedMove& move) {
    const auto weight = [&](Id word) { return double(rules.weight_of(word).value_or(0)) + 1e-9; };
    const auto mean_left = [&](Id guess) {
        std::map<int, int> sizes;
        for (Id word : move.before) sizes[rules.words->feedback(guess, word)] += word != guess;
        double sum = 0, whole = 0;
        for (Id word : move.before)
            whole += weight(word), sum += weight(word) * sizes[rules.words->feedback(guess, word)];
        return sum / whole;
    };
    const Id own = move.row.word;
    const double fewer = mean_left(best), more = mean_left(own);
    const bool could_win = holds(move.before, best);
    if (could_win && move.before.size() == 1) return " It was the only word left.";
    if (fewer + 0.1 <= more)
        return " It would have left " + decimal(fewer, 1) + " words on average, against " +
               decimal(more, 1) + " for yours.";
    if (could_win && !holds(move.before, own)) return " It could have won at once.";
    return could_win && weight(best) > weight(own)
               ? " It was likelier to win at once."
               : " The words that " + rules.words->shown(best) + " leaves are easier to solve.";
}

std::string how_good(const Rules& rules, const ReviewedMove& move, bool last) {
    const Grade& grade = *move.grade;
    const Verdict verdict = grade.verdict();
    const bool estimated = grade.precision == Precision::all_estimated;
    if (verdict == Verdict::best && grade.standing && grade.standing->place > 1)
        return grade.comparison == Comparison::same_word
                   ? "The suggested opener."
                   : "At least as good as the suggested opener.";
    if (verdict == Verdict::best)
        return estimated ? "As far as can be told, the best move." : "The best move.";
    const std::string best = rules.words->shown(grade.best);
    const char* const openings[] = {"", "A good move, though ", "A costly move: ", "A blunder: "};
    const std::string opening = openings[int(verdict)];
    const std::string faults[] = {
        "",
        // Either guess may still lose to a word that the game does not promise to solve.
        "it could lose to a rare word that " + best + " would have found in time",
        "it could lose the game to a word that " + best + " would have found for sure",
        best + (last ? " was likelier to win" : " would have won more often"),
        best + " would have had a shorter worst case", "it could not win, and " + best + " could"};
    const std::string saved = " would have saved " + in_guesses(grade.loss, estimated);
    const std::string& fault = faults[int(grade.fault)];
    if (last || grade.loss <= 0) return opening + fault + ".";
    const bool risky = grade.fault == Fault::promise || grade.fault == Fault::sure_win;
    return opening + best + saved + " on average" +
           (fault.empty() || risky         ? "."
            : grade.fault == Fault::longer ? ", with a shorter worst case."
                                           : ", and would have won more often.") +
           reason_for(rules, grade.best, move) + (risky ? " Yours" + fault.substr(2) + "." : "");
}

std::string how_lucky(const Rules& rules, const ReviewedMove& move) {
    const double luck = move.grade->luck;
    const bool won = rules.words->wins(move.row);
    const std::string own = rules.words->shown(move.row.word);
    const std::string word = move.grade->verdict() == Verdict::best ? "It" : "Your word";
    if (move.leaves_list)
        return won ? word + " won against the odds."
                   : word + " ruled out every likely word, and left " +
                         plural(move.left, "rare one") + ".";
    if (won && move.before.size() == 1) return word + " won, with no luck needed.";
    const std::string fortune = std::abs(luck) < kLucky
                                    ? "about as expected"
                                    : std::string(std::abs(luck) < kVeryLucky ? "" : "very ") +
                                          (luck > 0 ? "lucky" : "unlucky");
    const std::string of = plural(move.before.size(), "word");
    if (won) return word + " won with " + of + " left, which was " + fortune + ".";
    if (move.repeat) return "You had played " + own + " already, so it told you nothing.";
    if (move.left == move.before.size()) return word + " ruled out no likely word.";
    return word + " left " + grouped(move.left) + " of " + of + ", which was " + fortune + ".";
}

}  // namespace

std::string coach(const Rules& rules, const Standing& opener) {
    if (!opener.fits)
        return "In " + rules.mode_name() + " mode, no play that starts with " +
               rules.words->shown(opener.word) + " finds every likely word within " +
               plural(rules.limit(), "guess") + ". With no limit, it takes " +
               decimal(opener.mean, 4) + " on average";
    return "As a first word, " + rules.words->shown(opener.word) + " ranks " +
           grouped(opener.place) + " of " + grouped(opener.among) + ", with " +
           decimal(opener.mean, 4) + " guesses on average";
}

Coached coach(const Rules& rules, const ReviewedMove& move, std::size_t number) {
    const std::string slip = move.nearest ? " It is not in the word lists: did you mean " +
                                                rules.words->shown(*move.nearest) + "?"
                                          : "";
    if (!move.grade) return {{}, "The time ran out, so this move is not graded." + slip};
    const bool last = number == std::size_t(rules.limit());
    const auto& opener = move.grade->standing;
    const std::string unsafe = opener && !opener->fits ? " " + coach(rules, *opener) + "." : "";
    return {kVerdicts[int(move.grade->verdict())],
            how_good(rules, move, last) + " " + how_lucky(rules, move) + slip + unsafe};
}

Coached coach(const Rules& rules, const std::vector<ReviewedMove>& moves,
              std::optional<Id> secret) {
    const std::size_t count = moves.size();
    const bool won = rules.words->wins(moves.back().row), late = rules.is_late(count + !won);
    std::string text = won && !late ? "Won in " + grouped(count) + "."
                       : won  ? "Solved in " + grouped(count) + ", which is past the game's " +
                                    grouped(rules.limit()) + "."
                       : late ? "Lost after " + plural(count, "guess") + "."
                              : "Unfinished after " + plural(count, "guess") + ".";
    if (secret && !won) text += " The secret was " + rules.words->shown(*secret) + ".";
    if (secret && !rules.weight_of(*secret)) text += " The secret is a rare word.";

    double loss = 0, luck = 0;
    Verdict verdict = Verdict::best;
    bool estimated = false, rough_luck = false;
    std::size_t costliest = 0;
    for (std::size_t n = 0; n < count; ++n) {
        if (!moves[n].grade) return {{}, text + " The time ran out before every move was graded."};
        const Grade& grade = *moves[n].grade;
        loss += grade.loss, luck += grade.luck;
        estimated |= grade.precision == Precision::all_estimated && grade.loss > 0;
        rough_luck |= grade.precision != Precision::exact;
        verdict = std::max(verdict, grade.verdict());
        if (grade.loss > moves[costliest].grade->loss) costliest = n;
    }
    const auto& opener = moves[0].grade->standing;
    if (verdict == Verdict::best && !won && !late)
        text += " Perfect so far.";
    else if (verdict == Verdict::best)
        text += rough_luck || (opener && opener->place > 1)
                    ? " A perfect game: every move was as good as the suggested one."
                    : " A perfect game: every move was the best.";
    else if (loss <= 0)
        text += " Your choices cost no guesses, but they took a risk.";
    else
        text += std::string(verdict == Verdict::good ? " Well played: your" : " Your") +
                " choices cost " + in_guesses(loss, estimated) + " on average, and guess " +
                grouped(costliest + 1) + " cost the most.";
    text += std::abs(luck) < kLucky ? " Luck played little part."
            : luck > 0              ? " Good luck saved you " + in_guesses(luck, rough_luck) + "."
                                    : " Bad luck cost you " + in_guesses(luck, rough_luck) + ".";
    return {kVerdicts[int(verdict)], text};
}

}  // namespace treebuild
