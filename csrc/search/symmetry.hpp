// Guesses that are alike, where feedback is only counts.
//
// Two words keep their counts if both have their letters renamed and their places reordered. Take
// such a *map* that turns accepted words into accepted words, and each word of a position into one
// of its words that is worth as much. It turns every tree into a tree of the same value, so a guess
// is exactly as good as its image. Maps are found by rules of thumb, but each is verified.
#pragma once

#include <array>

#include "scan/bound.hpp"

namespace treebuild {

struct Team;

// The maps that keep a game's accepted words.
class Symmetries {
public:
    static constexpr int kMostLetters = 64;  // A word is then one number, at six bits a letter.

    // Where each letter and each place goes. At first, all stay.
    struct Map {
        Map();
        std::array<std::uint8_t, kMostLetters> letters;
        std::array<std::uint8_t, 10> places;
    };

    explicit Symmetries(const Game& game);

    // It is kNoWord if the game does not accept it.
    Word image(const Map& map, Word word) const;

    // Each letter and each place goes to the first that it can be swapped with. Any map that moves
    // them only among those of one kind is made of such swaps, and so keeps the accepted words.
    Map kinds;
    bool any = false;

private:
    std::uint64_t spelled(const Map& map, Word word) const;

    std::size_t slot(std::uint64_t number) const;

    const Game& game_;
    std::vector<std::uint64_t> numbers_;  // By word, as it is spelled.
    std::vector<Word> slots_;             // A hash table of the words.
};

// Which guesses are alike at one position, after the `forced` guesses have been played there.
class Alike {
public:
    Alike(const Team& team, const Position& at, const std::vector<Word>& forced = {}) {
        if (kWithCounts) find_maps(team, at, forced);
    }

    bool any() const { return kWithCounts && !maps_.empty(); }

    // Of the guesses that are like this one, the one that would win a tie. Threads may share this
    // once it has been asked about the guess.
    Word first(Word guess) { return any() ? find_first(guess) : guess; }

    // Puts the first of its like in place of each guess or choice, and drops the repeats.
    template <class T>
    void thin(std::vector<T>& items) {
        if (!any()) return;
        std::vector<bool> seen(firsts_.size());
        std::size_t count = 0;
        for (T item : items) {
            const Word guess = guess_of(item) = first(guess_of(item));
            if (!seen[guess]) seen[guess] = true, items[count++] = item;
        }
        items.resize(count);
    }

private:
    static Word& guess_of(Word& guess) { return guess; }
    static Word& guess_of(Choice& choice) { return choice.guess; }
    void find_maps(const Team& team, const Position& at, const std::vector<Word>& forced);
    Word find_first(Word guess);

    const Symmetries* symmetries_ = nullptr;
    std::vector<Symmetries::Map> maps_;
    std::vector<Word> firsts_;  // By guess, or kNoWord until one like it is asked about.
};

}  // namespace treebuild
