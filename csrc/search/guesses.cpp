// The loop over a position's guesses: on all free threads, and grouped to share their cells.
#include <array>

#include "search/cells.hpp"

namespace treebuild {
namespace {

constexpr int kDepth = 4;  // A word has at least this many features.

// The ranks of a guess's most telling features, and then its index: numbers sort fastest.
struct Keyed {
    static constexpr int kBits = 12, kLast = (1 << kBits) - 1;  // Later ranks count as kLast.
    std::uint64_t packed;

    int rank(int depth) const { return int(packed >> (64 - kBits * (depth + 1))) & kLast; }
    std::size_t index() const { return packed & 0xFFFF; }
};

struct Grouping {
    const Attempt& attempt;
    std::vector<Feature> by_rank;

    void run_each(Search& search, const Keyed* first, const Keyed* end, const Cells& cells) const {
        search.for_each(end - first,
                        [&](Search& s, std::size_t i) { attempt(s, first[i].index(), &cells); });
    }

    // The entries agree on `depth` features, and `cells` are those features' cells.
    void divide(Search& search, const Keyed* first, const Keyed* end, int depth,
                const Cells& cells) const {
        if (depth == kDepth) return run_each(search, first, end, cells);
        std::vector<const Keyed*> starts;
        for (const Keyed* entry = first; entry != end; ++entry)
            if (entry == first || entry->rank(depth) != entry[-1].rank(depth))
                starts.push_back(entry);
        starts.push_back(end);
        search.for_each(starts.size() - 1, [&](Search& s, std::size_t i) {
            run_group(s, starts[i], starts[i + 1], depth, cells);
        });
    }

    void run_group(Search& search, const Keyed* first, const Keyed* end, int depth,
                   const Cells& coarse) const {
        if (end - first < search.team.threshold(8) || first->rank(depth) == Keyed::kLast)
            return run_each(search, first, end, coarse);
        Cells cells(search.team, coarse, by_rank[first->rank(depth)]);
        // The nodes below need room for tables of their own, which save far more.
        if (cells.most_bytes() > search.arena.room() / 2)
            return run_each(search, first, end, coarse);
        const double price = search.team.threshold(3.5 * double(cells.price()));
        // Go on as before until the rest of the group looks set to repay the new tables.
        const auto start = search.meter.work;
        for (int done = 1; first != end; ++done) {
            attempt(search, first++->index(), &coarse);
            if (double(search.meter.work - start) / (done + 1) * double(end - first) > price) break;
        }
        if (first == end) return;
        const Arena::Scope scope(search.arena);
        cells.make_tables(search);
        divide(search, first, end, depth + 1, cells);
    }
};

}  // namespace

void try_guesses(Search& search, const Position& at, const std::vector<Word>& guesses,
                 const Attempt& attempt, std::size_t growth) {
    const Game& game = search.game;
    const bool grouped = search.team.uses(kCellTables) && at.set.size >= search.team.threshold(120);
    std::size_t done = grouped ? std::min<std::size_t>(guesses.size(), search.team.threshold(16, 1))
                               : guesses.size();
    search.for_each(done, [&](Search& s, std::size_t i) { attempt(s, i, nullptr); });
    if (done == guesses.size()) return;

    // The nearer a feature comes to halving the set, the more it tells.
    const std::vector<int> holders = game.holders(at.set);
    Grouping grouping{attempt, std::vector<Feature>(holders.size())};
    auto& by_rank = grouping.by_rank;
    std::iota(by_rank.begin(), by_rank.end(), 0);
    sort_by(by_rank, [&](Feature f) { return std::abs(2 * holders[f] - at.set.size); });
    std::vector<Feature> rank_of(by_rank.size());
    for (std::size_t rank = 0; rank < by_rank.size(); ++rank)
        rank_of[by_rank[rank]] = Feature(rank);

    // Grouping gives up the order, so it is done in waves: the promising guesses set the cut-off.
    const Cells whole(at);
    while (done < guesses.size()) {
        std::vector<Keyed> wave(std::min<std::size_t>(guesses.size() - done, growth * done));
        for (Keyed& entry : wave) {
            std::array<Feature, kDepth> path;
            path.fill(Keyed::kLast);  // It keeps the least ranks so far, in order.
            for (Feature feature : game.features(guesses[done])) {
                Feature rank = rank_of[feature];
                for (Feature& kept : path) {
                    const Feature least = std::min(kept, rank);
                    rank = std::max(kept, rank), kept = least;
                }
            }
            for (Feature rank : path) entry.packed = entry.packed << Keyed::kBits | rank;
            entry.packed = entry.packed << 16 | done++;
        }
        const int last = std::min<int>(by_rank.size(), Keyed::kLast);
        for (int depth = kDepth; depth-- > 0;)
            counting_sort(wave, last + 1, [&](Keyed entry) { return entry.rank(depth); });
        grouping.divide(search, wave.data(), wave.data() + wave.size(), 0, whole);
    }
}

}  // namespace treebuild
