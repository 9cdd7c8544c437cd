#include "play/openers.hpp"

#include "play/review.hpp"

namespace treebuild {

std::string fingerprint_of(const Rules& rules) {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint64_t number) { hash = random_key(hash ^ number).low; };
    for (const Ids* list : {&rules.answers, &rules.others, &rules.given_up}) {
        mix(list->size());
        for (Id word : *list)
            for (int i = 0; i < rules.words->length; ++i) mix(rules.words->tiles(word)[i]);
    }
    for (Cost weight : rules.weights) mix(std::uint64_t(weight));
    for (int rule : {int(rules.mode), rules.cap, int(rules.aim), int(rules.never_lose)}) mix(rule);
    return std::to_string(hash);
}

std::optional<Openers> Openers::find(const Rules& rules, const Value& tables) {
    if (tables.items().empty()) return {};
    const std::string name = " " + fingerprint_of(rules) + " ";
    for (const Value& table : tables.items()) {
        const std::string& text = table.text();
        const std::size_t start = text.find('\n') + 1;
        if ((" " + text.substr(0, start - 1) + " ").find(name) == std::string::npos) continue;

        Ids all = rules.accepted();
        std::inplace_merge(all.begin(), all.begin() + rules.answers.size(), all.end(),
                           rules.words->order());
        Openers found(rules);
        found.totals_.resize(rules.words->is_slur.size());
        found.worsts_.resize(found.totals_.size());
        const char* next = text.data() + start;
        const auto digit = [&] { return *next < 'a' ? *next++ - '0' : *next++ - 'a' + 10; };
        for (Id word : all)
            for (int i = 0; i < 4; ++i) found.totals_[word] = 36 * found.totals_[word] + digit();
        std::stable_sort(all.begin(), all.end(),
                         [&](Id a, Id b) { return found.total(a) < found.total(b); });
        ++next;
        for (auto word = all.begin(); *next > '0'; ++word) found.worsts_[*word] = digit();
        return found;
    }
    return {};
}

Standing Openers::standing(Id word, const Ids& field) const {
    Standing found{word, word, 1, 0, rules_->never_lose};
    for (Id other : field) {
        found.place += total(other) < total(word);
        if (total(other) < total(found.best)) found.best = other;
    }
    found.cost = double(total(word) - total(found.best)) / double(rules_->weight());
    return found;
}

Value fingerprint(Sitting& game, const Value&) { return fingerprint_of(game.rules); }

Value place(Sitting& game, const Value& request) {
    const Id word = game.words.add(request["word"].text());
    const auto table = Openers::find(game.rules, game.tables);
    if (!table || !game.rules.accepts(word)) return {};
    const Value field = request["field"];
    const Standing standing =
        field.given() ? table->standing(word, game.words.add_all(field)) : table->standing(word);
    return record({{"total", table->total(word)},
                   {"place", standing.place},
                   {"promise_aside", standing.promise_aside},
                   {"sentence", coach(game.rules, standing)}});
}

}  // namespace treebuild
