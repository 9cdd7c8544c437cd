// The core's one interface. A request is a map whose `ask` is one of the names below. Both bindings
// only convert values, so a new field takes no change in either.
//
// Words are text, as Words::add takes them, and `rows` are pairs of a word and its colours. Any
// request may have `seconds`, after which a search ends with what it has found.
//
//   open       game: as in a tree file, with its spellings. familiarity: for each of its words.
//              slurs. tables: of openers, of which at most one is for this game.
//              resources: threads, cores, memory in MB, available bytes and kernel; without
//              `memory` or `available`, the memory depends on the game alone. Tests may also fix
//              table_bytes, memo_bytes and prunings.
//   follow     The tree to play: nodes, how many guesses were forced, and its game if
//              that is another.
//   close      Gives back the jobs' memory and threads.
//   kernels    Those that this processor runs, fastest first.
//   news       Progress, and a ranking's results since the last time.
//   interrupt  Ends the running request, or else the next; `resume` takes that back.
//
// Files, in read/file.hpp. One is its name, key, role and has_path; its rows of cells and their
// separator; its data; and `mixed` for a dictionary.
//   unspelled  Its texts. The next two need each one's spelling: spelled, sizes and capitals.
//   words      Its words, their lines and their weights.
//
// Play, in play/play.hpp:
//   look       rows, refused, guesses: the words left, or how the rows clash.
//   violation  rows, word: why the word is illegal after them, or null.
//   check      rows, refused, any_word, any_win: refuses what cannot have been played. The last two
//              take an illegal word, or a win that does not fit, as played.
//   next       The same, and opener: the move, its figures and its guarantee.
//   keeps      opener: the guarantee alone, as `next` gives it before any row, and far sooner.
//   advise     rows, refused, top; playing and opener, to put the player's move first; and
//              field and scores, to list those guesses by their scores.
//   played     words, colours and secret, as they were given: the rows and the secret.
//   review     Those, and refused in their order; and opener and source, to measure the first
//              move against without a tree.
//   opener     opener, source: that word, or else a good one that is quick to find.
//   place      word, field: its total and where it stands, if a table has that. Else null.
//   fingerprint  What a table calls this game.
//   past       A file, and the `date`: the past answers. Those that are `held` already, and those
//              `added` after a win, join them.
//   today      past, date, classic, dropped: the answers and their weights, by today's odds. For a
//              game that is over, `day` or `secret` leaves out what could not be known then.
//              If that is all of them, it gives null: the game stands as it is.
//
// Several boards, in play/boards.cpp. Each request has `boards`, rows, refused, and a `cap` if that
// is not the usual one. A row's colours are one for each board, joined by commas.
//   look at boards    Each board's words left, or its problem. If `brief`, it lists no words, and
//                     refuses a problem.
//   next on boards    opener, which may be several words: the move, its figures and its guarantee.
//                     With `brief`, only the word; and with `plain`, that of the rule of thumb.
//   advise on boards  top. `seconds` raise the budgets.
//
// The long jobs, which a browser lacks, are in jobs.cpp.
#pragma once

#include "play/play.hpp"

namespace treebuild {

class Solver {
public:
    // The reply has `result`, or `error` and its `kind`; and the `notes` since the last reply. One
    // request runs at a time, but any thread may ask for `news` or `interrupt` meanwhile. An
    // interrupt that leaves no result throws Stopped.
    Value ask(const Value& request);

    RequestContext context;

private:
    Value answer(const std::string& name, const Value& request);
    void open(const Value& request);

    WordTable words_;
    std::unique_ptr<OpenGame> game_;
    std::unique_ptr<Engine> engine_;  // For the jobs. It keeps what one has proved for the next.
};

Value run_job(Engine& engine, const std::string& name, const Value& request);

}  // namespace treebuild
