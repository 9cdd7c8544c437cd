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
    const std::string name = fingerprint_of(rules) + "\n";
    for (const Value& table : tables.items()) {
        const std::string& text = table.text();
        if (text.compare(0, name.size(), name)) continue;

        Ids all = rules.accepted();
        std::inplace_merge(all.begin(), all.begin() + rules.answers.size(), all.end(),
                           rules.words->order());
        Openers found(rules);
        found.totals_.resize(rules.words->is_slur.size());
        found.worsts_.resize(found.totals_.size());
        const char* next = text.data() + name.size();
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
    const auto better = [&](Id other) { return total(other) < total(word); };
    return {word, 1 + how_many(field, better), field.size(),
            double(total(word)) / double(rules_->weight())};
}

Value fingerprint(OpenGame& game, const Value&) { return fingerprint_of(game.rules); }

Value place(OpenGame& game, const Value& request) {
    const Id word = game.words.add(request["word"].text());
    const auto table = Openers::find(game.rules, game.tables);
    if (!table || !game.rules.accepts(word)) return {};
    const Value field = request["field"];
    const Standing standing =
        field.given() ? table->standing(word, game.words.add_all(field)) : table->standing(word);
    return record({{"total", table->total(word)},
                   {"place", standing.place},
                   {"sentence", coach(game.rules, standing) + "."}});
}

}  // namespace treebuild
