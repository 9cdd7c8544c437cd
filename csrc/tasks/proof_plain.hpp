// Writes down why no tree does better, in the few rules that the certificate checker knows.
//
// The search is only asked which bounds are worth claiming. Its shortcuts, such as dominance, are
// no part of the proof, so every legal guess is refuted here afresh.
#pragma once

#include <stdexcept>
#include <unordered_map>

#include "tasks/tasks.hpp"

namespace treebuild {

// The part-count bound holds under any cap, except that it is stronger with two guesses left.
inline int scan_holds_for(const Position& at) { return allows_no_loss(at) ? 2 : kNoCap; }

// Keeps the claims, and makes those that are about plain totals.
class Prover {
public:
    using Id = std::uint32_t;
    static constexpr Id kNone = ~Id{0};
    using Citations = std::vector<Id>;
    struct Claim {
        Id id = kNone;
        Cost bound = 0;
        int left = 0;
        int within = kNoCap;
        Cost missed = 0;
    };

    Prover(const Game& game, Proof& proof) : proof_(proof) {
        proof.order = game.listed;
        proof.context_parents = {0};
        proof.context_guesses = {0};
    }

    // The rules after `guess`. Context 0 is the start, and the only one in normal mode.
    Id context_after(const Game& game, Id context, Word guess) {
        if (game.mode == Mode::normal) return 0;
        const std::lock_guard<std::mutex> lock(mutex_);
        proof_.context_parents.push_back(context);
        proof_.context_guesses.push_back(guess);
        return Id(proof_.context_guesses.size() - 1);
    }

    // A claim that the total of `at` is at least `need`, which must be true.
    Id prove(Search& search, const Position& at, Id context, Cost need) {
        if (const Claim found = find(at.key(search.game), at.left); found.bound >= need)
            return found.id;
        const Cost bound = search.scanner.bound(at).value;
        if (bound < need) return expand(search, at, context, need);
        return record(search.game, at, context, {kNone, bound, scan_holds_for(at)});
    }

    // The claims about its parts that bring the total of `guess` up to `need`.
    Citations refute(Search& search, const Position& at, Id context, Word guess, Cost need,
                     const Cells* cells) {
        search.count_node();
        const Game& game = search.game;
        const Search::Lent split(search, at, guess, Split::kOpenParts);
        if (!split->splits()) return {};
        if (cells) cells->lend(split->parts);
        auto& parts = split->parts;

        // What will be cited for each part: nothing yet, beyond its size bound.
        std::vector<Claim> cite(parts.size());
        const auto total = [&] {
            Cost sum = split->settled;
            for (const Claim& claim : cite) sum = plus(sum, claim.bound);
            return sum;
        };
        for (std::size_t i = 0; i < parts.size(); ++i) cite[i].bound = parts[i].known.value;

        // 1. Claims that are there already cost the checker next to nothing.
        for (std::size_t i = 0; i < parts.size() && game.mode == Mode::normal && total() < need;
             ++i) {
            const Claim found = find(parts[i].at.key(game), parts[i].at.left);
            if (found.bound > cite[i].bound) cite[i] = found;
        }

        // 2. Part counts cost it one pass over the guesses.
        for (std::size_t i = 0; i < parts.size() && total() < need; ++i) {
            if (cite[i].id != kNone && parts[i].at.left > 2) continue;
            const Cost bound = search.scanner.bound(parts[i].at).value;
            if (bound > cite[i].bound) cite[i] = {kNone, bound, scan_holds_for(parts[i].at)};
        }

        // 3. Expand what must be expanded, asking least of the largest parts.
        std::vector<Cost> deeper(parts.size());
        if (const Cost shallow = total(); shallow < need) {
            for (std::size_t i = 0; i < parts.size(); ++i) parts[i].known.value = cite[i].bound;
            if (search.sum(parts, split->settled, need) < need)
                throw std::logic_error("a claim is false");
            Cost missing = need - shallow;
            for (std::size_t i = parts.size(); i-- > 0 && missing > 0;) {
                const Cost value = parts[i].known.value,
                           rise = std::min(missing, value - cite[i].bound);
                if (rise <= 0 || (need == kNoTree && value < kNoTree)) continue;
                deeper[i] = need == kNoTree ? kNoTree : cite[i].bound + rise;
                missing -= need == kNoTree ? missing : rise;
            }
        }

        // A part without a tree is reason enough.
        std::size_t only = 0;
        while (only < parts.size() && std::max(deeper[only], cite[only].bound) < kNoTree) ++only;

        Citations citations;
        Id after = kNone;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if ((only < parts.size() && i != only) || (!deeper[i] && !cite[i].left)) continue;
            if (after == kNone) after = context_after(game, context, guess);
            if (deeper[i])
                cite[i].id = expand(search, parts[i].at, after, deeper[i]);
            else if (cite[i].id == kNone)
                cite[i].id = record(game, parts[i].at, after, cite[i]);
            citations.push_back(cite[i].id);
        }
        return citations;
    }

    // An earlier claim about just these words, in normal mode. The strongest, if there are several.
    Claim find(const Key& key, int left, int within = kNoCap) {
        const std::lock_guard<std::mutex> lock(mutex_);
        Claim best;
        for (auto [it, end] = claims_.equal_range(key); it != end; ++it)
            if (const Claim& claim = it->second;
                claim.left >= left && claim.within == within &&
                Score{best.missed, best.bound} < Score{claim.missed, claim.bound})
                best = it->second;
        return best;
    }

    Id record(const Game& game, const Position& at, Id context, Claim claim,
              const std::vector<Word>& guesses = {}, const std::vector<Citations>& citations = {}) {
        const Key key = at.key(game);
        const std::lock_guard<std::mutex> lock(mutex_);
        claim.id = Id(proof_.sizes.size());
        proof_.sizes.push_back(Id(at.set.size));
        append(proof_.members, at.set);
        proof_.contexts.push_back(context);
        proof_.lefts.push_back(std::uint8_t(claim.left));
        proof_.withins.push_back(std::uint8_t(claim.within));
        proof_.misses.push_back(claim.missed);
        proof_.bounds.push_back(claim.bound);
        const std::size_t before = proof_.cited.size();
        for (std::size_t i = 0; i < guesses.size(); ++i) {
            append(proof_.cited, citations[i]);
            proof_.citing_guesses.resize(proof_.cited.size(), guesses[i]);
        }
        proof_.citation_counts.push_back(Id(proof_.cited.size() - before));
        if (game.mode == Mode::normal) claims_.emplace(key, claim);
        return claim.id;
    }

    void add_root(Id claim) {
        const std::lock_guard<std::mutex> lock(mutex_);
        proof_.roots.push_back(claim);
    }

private:
    Id expand(Search& search, Position at, Id context, Cost need) {
        const auto guesses =
            guesses_of(search.scanner.choices(at.with(search.team.root.get()), need));

        const Arena::Scope scope(search.arena);
        const bool busy = guesses.size() >= 64 && at.set.size <= kLargestTabled;
        const auto table = busy ? search.make_table(at) : nullptr;
        if (table) at.table = table.get();
        std::vector<Citations> citations(guesses.size());
        try_guesses(search, at, guesses, [&](Search& helper, std::size_t i, const Cells* cells) {
            citations[i] = refute(helper, at, context, guesses[i], need, cells);
        });
        return record(search.game, at, context, {kNone, need, at.left}, guesses, citations);
    }

    Proof& proof_;
    std::mutex mutex_;
    std::unordered_multimap<Key, Claim, KeyHash> claims_;
};

}  // namespace treebuild
