// A review in plain words. Its figures are in guesses, and "lose" is kept for losing the game.
#include <cmath>

#include "play/review.hpp"

namespace treebuild {
namespace {

const char* const kVerdicts[] = {"best", "good", "costly", "blunder"};
constexpr double kLucky = 0.25, kVeryLucky = 0.75;  // The least luck for each, either way.

std::string decimal(double amount, int places) {
    const auto scale = std::size_t(std::pow(10, places) + 0.5);
    const auto units = std::size_t(std::nearbyint(amount * double(scale)));
    return grouped(units / scale) + "." + std::to_string(scale + units % scale).substr(1);
}

std::string in_guesses(double amount, bool estimated = false) {
    const auto hundredths = std::size_t(std::nearbyint(std::abs(amount) * 100));
    if (!hundredths) return "less than 0.01 of a guess";
    const std::string about = estimated ? "about " : "";
    if (hundredths % 100 == 0) return about + plural(hundredths / 100, "guess");
    return about + decimal(std::abs(amount), 2) + (hundredths < 100 ? " of a guess" : " guesses");
}

std::string how_good(const Rules& rules, const Grade& grade, bool last) {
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
    return opening + best + saved + " on average" +
           (fault.empty() ? "."
            : grade.fault == Fault::promise || grade.fault == Fault::sure_win
                ? ". Yours" + fault.substr(2) + "."
            : grade.fault == Fault::longer ? ", with a shorter worst case."
                                           : ", and would have won more often.");
}

std::string how_lucky(const Rules& rules, const ReviewedMove& move) {
    const double luck = move.grade->luck;
    const bool won = rules.words->wins(move.row);
    if (move.leaves_list)
        return won ? "It won against the odds."
                   : "Against the odds it ruled out the whole answer list, so from here the count "
                     "is of rarer words: " +
                         grouped(move.left) + ".";
    if (won && move.before == 1) return "It won, with no luck needed.";
    const std::string fortune = std::abs(luck) < kLucky
                                    ? "about as expected"
                                    : std::string(std::abs(luck) < kVeryLucky ? "" : "very ") +
                                          (luck > 0 ? "lucky" : "unlucky");
    const std::string of = plural(move.before, "word");
    if (won) return "It won with " + of + " left, which was " + fortune + ".";
    if (move.left == move.before) return "It ruled out no likely word.";
    return "It left " + grouped(move.left) + " of " + of +
           (move.others ? " (and " + plural(move.others, "rarer one") + ")" : "") + ", which was " +
           fortune + ".";
}

}  // namespace

std::string coach(const Rules& rules, const Standing& opener) {
    return "Looked up for these " + plural(rules.answers.size(), "answer") + ", " +
           rules.words->shown(opener.word) + " is in place " + grouped(opener.place) + " of " +
           plural(opener.among, "opener") + ", with " + decimal(opener.mean, 4) +
           " guesses on average.";
}

Coached coach(const Rules& rules, const ReviewedMove& move, std::size_t number) {
    const std::string slip = move.nearest ? " It is not in the word lists: did you mean " +
                                                rules.words->shown(*move.nearest) + "?"
                                          : "";
    if (!move.grade) return {{}, "The time ran out, so this move is not graded." + slip};
    const auto& standing = move.grade->standing;
    const bool last = number == std::size_t(rules.limit());
    return {kVerdicts[int(move.grade->verdict())],
            how_good(rules, *move.grade, last) + " " + how_lucky(rules, move) + slip +
                (standing ? " " + coach(rules, *standing) : "")};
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
    if (secret && !rules.weight_of(*secret)) text += " The secret is not on the answer list.";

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
