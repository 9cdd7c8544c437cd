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
    if (rules.words->counts) mix(1);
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
        Cost least = 0;
        while (*next++ != '\n') least = 10 * least + (next[-1] - '0');
        for (Id word : all) {
            const bool fits = *next != '!';
            Cost more = 0;
            next += !fits;
            for (int i = 0; i < 3; ++i, ++next)
                more = 90 * more + *next - '#' - (*next > '<') - (*next > '\\');
            found.totals_[word] = (least + more) * (fits ? 1 : -1);
        }
        sort_by(all, [&](Id word) { return found.total(word); });
        ++next;
        for (auto word = all.begin(); *next > '0'; ++word) found.worsts_[*word] = *next++ - '0';
        return found;
    }
    return {};
}

Standing Openers::standing(Id word) const {
    const Ids all = rules_->accepted();
    const auto better = [&](Id other) { return total(other) < total(word); };
    return {word, 1 + how_many(all, better), all.size(), mean(word), fits(word)};
}

Value fingerprint(OpenGame& game, const Value&) { return fingerprint_of(game.rules); }

Value place(OpenGame& game, const Value& request) {
    const Id word = game.words.add(request["word"].text());
    const auto table = Openers::find(game.rules, game.tables);
    if (!table || !game.rules.accepts(word)) return {};
    return coach(game.rules, table->standing(word)) + ".";
}

Value opener_totals(OpenGame& game, const Value& request) {
    const auto table = Openers::find(game.rules, game.tables);
    Value::List found;
    for (Id word : table ? game.words.add_all(request["words"]) : Ids{})
        found.push_back(table->fits(word) ? Value(table->total(word)) : Value(table->mean(word)));
    return found;
}

}  // namespace treebuild
