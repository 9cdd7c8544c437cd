// A game loaded into the search.
#pragma once

#include "play/request_context.hpp"
#include "play/rules.hpp"
#include "tasks/tasks.hpp"

namespace treebuild {

inline Lists lists_of(const Rules& rules) {
    const WordTable& words = *rules.words;
    Lists lists{words.length, rules.mode,          {},          rules.weights, {},
                {},           words.plurals_count, words.counts};
    for (Id word : rules.accepted()) {
        if (words.is_slur[word]) lists.avoided.push_back(Word(lists.familiarity.size()));
        lists.familiarity.push_back(words.familiarity[word]);
        lists.letters.insert(lists.letters.end(), words.tiles(word),
                             words.tiles(word) + words.length);
    }
    return lists;
}

// Shares out the memory. Refuses a game that cannot run well in it.
inline Settings allot(const Game& game, const Value& given, bool repeatable) {
    using Bytes = std::int64_t;
    constexpr Bytes kMB = 1 << 20;
    const Bytes words = game.size, answers = game.answers, code = game.code_bytes();
    const Bytes features = 2 * game.length * std::min<Bytes>(game.alphabet, words);
    // The caller, the lists and the tree; then the root table and its bit sets.
    const Bytes shared = 32 * kMB + 1000 * words + features * words * (4 * code + 1) / 4;
    const Bytes scratch = 3 * kMB + 150 * words + 160 * answers + 64 * game.code_count();
    const Bytes least_table = (std::min<Bytes>(answers / 8, 2048) + features) * words * code;
    const auto need = [&](Bytes threads) {
        return shared + threads * (scratch + least_table) + 2 * kMB;
    };

    const Bytes available = repeatable ? 0 : given["available"].integer();
    Bytes budget = repeatable ? 0 : given["memory"].integer() * kMB;
    Bytes threads = repeatable ? 1 : given["threads"].integer();
    if (!budget) budget = available ? available / 2 : need(1) + 128 * kMB;
    if (!threads)
        for (threads = 1; threads < given["cores"].integer() && need(threads + 1) <= budget;)
            ++threads;
    if (need(threads) > budget)
        throw Refusal{"this game's tables need " + grouped((need(threads) + kMB - 1) / kMB) +
                      " MB with " + plural(threads, "thread") + ", but `memory` allows " +
                      grouped(budget / kMB) + " MB"};

    const Bytes spare = std::min(budget - need(threads), available ? 2 * available : budget);
    // Room for the openers' cells: four levels of tables, each with a row for nearly every answer.
    const Bytes most_table = std::max(13 * answers * words * code / 4, 128 * kMB);
    const Bytes more_table = std::min(spare / 3 / threads, most_table);
    // A small game has few positions, and reserving memory for more is not free everywhere.
    const Bytes most_memo = 2000 * words + std::max(4 * answers * answers * answers,
                                                    Bytes{128} << std::min<Bytes>(answers, 23));
    const Bytes memo = 2 * kMB + std::min(spare - threads * more_table, most_memo);
    const auto either = [&](const char* key, Bytes usual) {
        return given[key].given() ? given[key].integer() : usual;
    };
    return {int(threads), std::size_t(either("table_bytes", least_table + more_table)),
            std::size_t(either("memo_bytes", memo)),
            given["kernel"].given() ? given["kernel"].text() : kernel_names()[0],
            unsigned(either("prunings", ~0u))};
}

// For play, an interrupt leaves no result.
inline void heed(Ending ending) {
    if (ending == Ending::interrupted) throw Stopped{};
}

class Engine {
public:
    // If `repeatable`, it has one thread, and an amount of memory that depends on the game alone.
    // A budget of work then ends a search at the same step on every machine.
    Engine(RequestContext& shared, Rules loaded, bool repeatable = false) try
        : context(shared),
          rules(std::move(loaded)),
          game(lists_of(rules)),
          team(game, allot(game, context.resources, repeatable), context.control),
          ids_(rules.accepted()),
          words_(rules.words->familiarity.size(), kNoWord) {
        team.on_progress = [this](const Progress& p) {
            context.show(p, p.word == kNoWord ? "" : text(p.word));
        };
        for (Word listed = 0; listed < game.size; ++listed)
            words_[ids_[listed]] = game.numbered[listed];
        Ids candidates = rules.answers;
        append(candidates, rules.promised);
        candidates_ = set(candidates);

        start.objective = rules.aim == Aim::worst ? &team.worst : &team.total;
        start.asked = &nothing_asked_, start.table = team.root.get();
        start = start.with(set_of(candidates_)).with_left(rules.cap ? rules.cap : kNoCap);
        // Within a cap that is no later, every win counts.
        if (rules.within && rules.within < start.left) start.within = rules.within;
    } catch (const std::exception& error) {
        throw Refusal{"cannot start the search (" + std::string(error.what()) +
                      "). Try lower `threads` or `memory`"};
    }

    Search& search() { return *team.searches[0]; }
    Word word(Id id) const { return words_[id]; }

    std::vector<Word> words(const Ids& ids) const {
        return mapped(ids, [&](Id each) { return word(each); });
    }

    // The same, in order.
    std::vector<Word> set(const Ids& ids) const {
        std::vector<Word> found = words(ids);
        std::sort(found.begin(), found.end());
        return found;
    }

    Id id(Word word) const { return ids_[game.listed[word]]; }
    const std::string& text(Word word) const { return rules.words->text(id(word)); }

    // The start without the promise, and without the cap too.
    Position unpromised() const { return start.with(answers_of(game, start)); }
    Position uncapped() const { return unpromised().with_left(kNoCap); }

    // Runs a task that has no limits but its own budgets.
    void run(const std::function<void()>& task) { heed(context.control.run({}, task)); }

    // The exact scores of `ranking`'s guesses, and bounds for the rest, in no order.
    std::vector<ScoredGuess> rank(const Position& at, const Ranking& ranking) {
        std::mutex mutex;
        std::vector<ScoredGuess> found;
        treebuild::rank(search(), at, ranking, [&](Search&, const ScoredGuess& result) {
            const std::lock_guard<std::mutex> lock(mutex);
            found.push_back(result);
        });
        return found;
    }

    RequestContext& context;
    const Rules rules;
    const Game game;
    Team team;
    Position start;

private:
    const Ids ids_;            // By listed number.
    std::vector<Word> words_;  // By id.
    std::vector<Word> candidates_;
    const Asked nothing_asked_;
};

}  // namespace treebuild
