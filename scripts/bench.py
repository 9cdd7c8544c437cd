#!/usr/bin/env python3
"""Time treebuild against its targets, and against alex1770/wordle if --peer is given.

With --baseline, each of our commands must also find the same total as the last release, 59e8a15,
and be no slower, give or take 5%. Its daily model has other weights, so there only the default
game's own targets apply.

The sides of each comparison take turns, so both meet the same noise, and medians are compared.
Run it with nothing else running, and from a regular install: an editable one starts more slowly.
It needs a Unix system. Exits 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import inspect
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

import boards
import moves
import page_times
from timing import BASELINE, OURS, PEER_SALET, Bench, Command, agree, write

from treebuild.game import builtin

# One call, without the process's start or the function's import.
IN_PROCESS = """
import os, time, treebuild
function, tree = treebuild.{function}, {tree}
os.environ["TREEBUILD_KERNEL"], start = "{kernel}", time.perf_counter()
result = function({arguments})
seconds, total = time.perf_counter() - start, getattr(result, "guesses", [result])[0].total
print('{{"total": %d, "timed": %f}}' % (total, seconds))
"""
FIRST_TREE = """
import treebuild
class Impatient(treebuild.Reporter):
    def progress(self, task, done, total, status=""):
        if "gap" in status:
            raise KeyboardInterrupt
try:
    treebuild.compile("tarns", answers="nyt-all", threads=2, reporter=Impatient())
except treebuild.Interrupted as stop:
    print('{"total": %d}' % stop.result.total)
"""
HISTORY = """
import sys, treebuild
try:
    print('{"total": %d}' % treebuild.play(history=sys.argv[1]).game.odds.history["answers"])
except treebuild.InputError:
    print('{"total": 0}')
"""
SALET = "--opener salet --answers original"
BOT = "--answers WORDLEBOT --guesses nyt-all"
WINS = "--answers original --objective wins --within 4 --max-guesses 0"


def call(function: str, arguments: str, kernel: str = "", tree: str = "None") -> list[str]:
    return ["python", "-c", IN_PROCESS.format(**locals())]


def salet(b: Bench) -> None:
    line = call("compile", "opener='salet', answers='original', fallback=False, threads=2")
    ours, peer, api, default, advice = b.race(
        b.compile(SALET),
        b.peer(PEER_SALET),
        Command(line, "salet through `treebuild.compile`"),
        b.typed("compile --opener salet", "salet.msgpack"),
        b.ours("advise crane=BBYBB --answers nyt"),
    )
    agree(ours, peer, api)
    b.ratio("salet: peer / ours", peer.seconds, ours.seconds, ">= 8")
    b.ratio("salet: peer / `treebuild.compile`", peer.seconds, api.seconds, ">= 25")
    b.row("salet: peak memory", "MB", ours.megabytes, "<= 150")
    agree(default, expected=7894)
    b.ratio("salet as typed: peer / ours", peer.seconds, default.seconds, ">= 8")
    b.row("salet as typed: fallback words over the cap", "words", default.over_cap, "<= 52")
    b.row("salet as typed: peak memory", "MB", default.megabytes, "<= 100")
    b.row("`advise crane=BBYBB --answers nyt`", "s", advice.seconds)
    ours, peer = b.race(b.compile(f"{SALET} --mode hard"), b.peer(f"-H {PEER_SALET}"))
    agree(ours, peer)
    b.ratio("salet, hard mode: peer / ours", peer.seconds, ours.seconds, ">= 8")


def player(b: Bench) -> None:
    play, empty = Command(["treeplay", "BYBBB"]), Command(["python", "-c", "pass"])
    named = Command([*play.words, "--tree", "daily"], "`treeplay BYBBB --tree daily`")
    ours, bare, _ = b.race(play, empty, named, more=5)
    b.ratio("`treeplay BYBBB` / `python -c pass`", ours.seconds, bare.seconds, "<= 4")


def threads(b: Bench) -> None:
    one, two = b.race(b.compile("--opener qajaq", 1), b.compile("--opener qajaq"))
    agree(one, two)
    b.ratio("qajaq: one thread / two", one.seconds, two.seconds, ">= 1.6")


def tarse(b: Bench) -> None:
    assert b.wordlebot
    listed = set(builtin.words("nyt"))
    answers = b.wordlebot.read_text().split()
    write("weights.txt", (f"{word} {10 if word in listed else 3}" for word in answers))
    ours, peer, weighted, default = b.race(
        b.compile(f"--opener tarse {BOT}"),
        b.peer("-w tarse -p peer.tree", b.wordlebot, long=True),
        b.compile(f"--opener tarse {BOT} --weights weights.txt"),
        b.typed(f"compile --opener tarse {BOT}", "tarse.msgpack"),
        slow=(1,),
    )
    agree(ours, peer, default)
    b.ratio("tarse, 3,158 answers, as typed: peer / ours", peer.seconds, default.seconds)
    b.ratio("tarse, 3,158 answers: peer / ours", peer.seconds, ours.seconds, ">= 200")
    b.ratio("tarse, 3,158 answers: weighted / unweighted", weighted.seconds, ours.seconds, "<= 4")
    ours, peer = b.race(
        b.compile(f"--opener tarse {BOT} --mode hard"),
        b.peer("-H -w tarse -p peer.tree", b.wordlebot, long=True),
        slow=(1,),
    )
    agree(ours, peer)
    b.ratio("tarse, 3,158 answers, hard mode: peer / ours", peer.seconds, ours.seconds, ">= 120")


def lants(b: Bench) -> None:
    ours, peer = b.race(
        b.compile("--opener lants --answers original-all"), b.peer(PEER_SALET), slow=(0,)
    )
    agree(ours, expected=52896)
    b.ratio("lants, 12,972 answers / peer's salet", ours.seconds, peer.seconds, "<= 25")
    b.row("lants: peak memory", "MB", ours.megabytes, "<= 2048")


def openers(b: Bench) -> None:
    write("sample.txt", builtin.words("original-all")[99::100])
    ours, peer, hard, bot, default = b.race(
        b.compile("--answers original"),
        b.peer("-t sample.txt -b 7920", long=True),
        b.compile("--answers original --mode hard"),
        b.compile(BOT) if b.wordlebot else None,
        b.typed("compile --answers original", "salet.msgpack"),
        slow=(1,),
    )
    agree(ours, default, expected=7920)
    agree(hard, expected=8122)
    b.ratio(
        "best opener: peer (100 x its sample) / ours", 100 * peer.seconds, ours.seconds, ">= 1000"
    )
    b.ratio("best opener as typed: peer (likewise) / ours", 100 * peer.seconds, default.seconds)
    b.row("best opener: peak memory", "MB", ours.megabytes, "<= 1024")
    b.ratio("best opener: hard mode / normal", hard.seconds, ours.seconds, "<= 3")
    if b.wordlebot:
        agree(bot, expected=11219)
        b.ratio("best opener: 3,158 answers / `original`", bot.seconds, ours.seconds, "<= 6")
    ten, one = b.race(b.ours("rank --top 10"), b.compile(""))
    agree(ten, one)
    b.ratio("`rank --top 10` / best opener, on `nyt`", ten.seconds, one.seconds, "<= 2")


def certificates(b: Bench) -> None:
    check = b.ours("verify salet.msgpack --certificate proof.cert")
    plain, certified, checked, peer = b.race(
        b.compile(SALET), b.compile(f"{SALET} --certificate proof.cert"), check, b.peer(PEER_SALET)
    )
    b.ratio("salet: with certificate / without", certified.seconds, plain.seconds, "<= 5")
    b.row("salet: certificate size", "MB", os.path.getsize(OURS / "proof.cert") / 1e6, "<= 1")
    b.ratio("salet: check / peer's salet", checked.seconds, peer.seconds, "<= 5")
    (found,) = b.race(b.compile("--answers original --certificate proof.cert"), slow=(0,))
    (checked,) = b.race(check._replace(name="checking all openers"), slow=(0,))
    b.ratio("all openers: check / compile with it", checked.seconds, found.seconds, "<= 20")
    b.row("all openers: certificate size", "MB", os.path.getsize(OURS / "proof.cert") / 1e6)


def objectives(b: Bench) -> None:
    safe, first, tenor, peer = b.race(
        b.ours("compile --opener trace --never-lose"),
        Command(["python", "-c", FIRST_TREE], "the first tree for tarns"),
        b.compile(f"{WINS} --opener tenor"),
        b.peer(PEER_SALET),
        slow=(0,),
    )
    agree(safe, expected=7957)
    agree(tenor, expected=8101)
    b.row("trace, never losing: peak memory", "MB", safe.megabytes, "<= 500")
    b.ratio("tarns on `nyt-all`, first tree / peer's salet", first.seconds, peer.seconds, "<= 1")
    b.ratio("tenor, wins within 4 / peer's salet", tenor.seconds, peer.seconds, "<= 5")


def history(b: Bench) -> None:
    if not b.history:
        print("| past answers | needs --history | | | |")
        return
    ours, first, peer = b.race(
        b.ours("compile --opener tarse --history HISTORY"),
        Command(["treeplay", "--history", str(b.history)], "`treeplay --history`"),
        b.peer(PEER_SALET),
    )
    b.ratio("tarse with past answers / peer's salet", ours.seconds, peer.seconds, "<= 1")
    b.row("`treeplay --history`: the first word", "s", first.seconds)


def long_histories(b: Bench) -> None:
    first, words = date(1450, 1, 1), builtin.words("nyt")
    for size in (20_000, 200_000):
        write(f"{size}.csv", (f"{first + timedelta(n)},{words[n % 2000]}" for n in range(size)))
    write("long.txt", ["crane"] * 2_500_000)
    lines = (Command(["python", "-c", HISTORY, n]) for n in ("20000.csv", "200000.csv", "long.txt"))
    short, long, refused = b.race(*lines)
    for name, run in (
        ("20,000 past answers", short),
        ("200,000", long),
        ("15 MB, refused", refused),
    ):
        print(f"| {name} | {run.seconds:.2f} s | {run.megabytes:.0f} MB | total {run.total} | |")
    b.ratio("200,000 past answers / 20,000", long.seconds, short.seconds, "<= 12")
    b.row("the same, in memory", "times", long.megabytes / short.megabytes, "<= 12")


def slow_cases(b: Bench) -> None:
    write("ills.txt", (word for word in builtin.words("nyt-all") if word.endswith("ills")))
    write("100.txt", random.Random(0).sample(builtin.words("nyt-all"), 100))
    fills, ills, peer = b.race(
        b.ours("advise fills=BGGGG --answers nyt --mode hard --top 3"),
        b.ours("compile --answers ills.txt --guesses nyt-all --max-guesses 0"),
        b.peer(PEER_SALET),
    )
    b.ratio("`advise fills=BGGGG`, hard mode / peer's salet", fills.seconds, peer.seconds, "<= 1")
    b.ratio("the `_ills` words, no cap / peer's salet", ills.seconds, peer.seconds, "<= 1")
    quick = (
        b.ours("review adieu worst cover joker --weights daily"),
        b.compile("--answers original"),
    )
    long = (
        b.ours("advise bares=BGBGG --answers nyt --mode hard --top 3"),
        b.ours("rank --all --openers 100.txt --answers original --guesses nyt-all"),
        b.compile("--opener tarns --answers nyt-all"),
    )
    b.race(*quick, *long, slow=tuple(range(len(quick), len(quick) + len(long))))


def slow_proofs(b: Bench) -> None:
    """Each is a search for the best opener."""
    safe = "compile --weights daily --never-lose"
    for command, total, megabytes in [
        (b.compile("--weights daily"), 1124845, ""),
        (b.ours(safe), 1138418, ""),
        (b.ours(f"{safe} --history HISTORY") if b.history else None, None, ""),
        (b.compile(WINS), 8101, ""),
        (b.compile(f"{BOT} --mode hard") if b.wordlebot else None, 11627, "<= 500"),
    ]:
        if command:
            (best,) = b.race(command, slow=(0,))
            agree(best, expected=total)
            b.row(command.name, "minutes", best.seconds / 60, "<= 30")
            b.row(f"{command.name}: peak memory", "MB", best.megabytes, megabytes)


def learning(b: Bench) -> None:
    """These have no names, since a baseline may lack them."""
    lines = "sheet salet --words 10", "sheet --words 10", "rank --place adieu", "advise"
    sheet, default, place, advice, peer = b.race(
        *(b.ours(line)._replace(name="") for line in lines), b.peer(PEER_SALET)
    )
    agree(place, expected=8346)
    b.ratio("a sheet of 10 words / peer's salet", sheet.seconds, peer.seconds, "<= 10")
    b.ratio("the same on the daily model / peer's salet", default.seconds, peer.seconds, "<= 10")
    b.ratio("`rank --place adieu` / peer's salet", place.seconds, peer.seconds, "<= 0.2")
    b.ratio("`advise` with no moves / peer's salet", advice.seconds, peer.seconds, "<= 0.2")


def caps(b: Bench) -> None:
    none, worst = b.race(
        b.ours("compile --max-guesses 4")._replace(faster=2, code=1),
        b.ours("compile --objective worst")._replace(faster=2.3),
    )
    b.row("`compile --max-guesses 4`, which no opener fits", "s", none.seconds)
    b.row("`compile --objective worst`", "s", worst.seconds)


def codes(b: Bench) -> None:
    for answers, rules, total, target in [
        ("mastermind-4x7", "p4c7r", 11228, ">= 15"),
        ("bulls-and-cows", "bc", 26274, ">= 30"),
    ]:
        line = [str(b.mastermind), "-r", rules, "-s", "optimal", "-S", "-mt", "2"]
        ours, peer = b.race(
            b.ours(f"compile --answers {answers}")._replace(name=""),
            Command(line) if b.mastermind else None,
            slow=(1,),
        )
        agree(ours, peer, expected=total)
        b.ratio(f"{answers}: its peer on two threads / ours", peer.seconds, ours.seconds, target)


def tables(b: Bench) -> None:
    lines = "rank --all", "rank --all --weights daily --mode hard"
    runs = b.race(*(b.ours(line)._replace(name="") for line in lines))
    for line, each in zip(lines, runs, strict=True):
        b.row(f"`{line}`", "s", each.seconds, "<= 1")


def pairs(b: Bench) -> None:
    command = b.ours("rank --pairs --guesses original-all --top 5")._replace(name="")
    (best,) = b.race(command, slow=(0,))
    agree(best, expected=8267)
    b.row("the five best pairs", "minutes", best.seconds / 60, "<= 30")
    b.row("the five best pairs: peak memory", "MB", best.megabytes)


def kernels(b: Bench) -> None:
    for opener in ("salet", "crane", "adieu"):
        given = f"{opener!r}, fallback=False, threads=1"
        narrow, wide = b.race(*(Command(call("compile", given, k)) for k in ("portable", "avx2")))
        agree(narrow, wide)
        b.ratio(f"{opener}: portable kernel / AVX2", narrow.seconds, wide.seconds, "<= 1.7")


def top_k(b: Bench) -> None:
    widths = [1, 2, 3, 5, 10, 20, 50, 100]
    runs = b.race(
        *(b.compile(f"--opener salet --top-k {k}") for k in widths), b.compile("--opener salet")
    )
    for k, result in zip([*widths, "exact"], runs, strict=True):
        print(f"| top-k {k} | {result.seconds:.3f} s | total {result.total} | | |")


def growth(b: Bench) -> None:
    words = random.Random(0).sample(builtin.words("original-all"), 12972)
    for size in (1300, 2600, 5200, 7800, 10400, 12972):
        write(f"{size}.txt", words[:size])
        line = f"--opener lants --answers {size}.txt --guesses original-all"
        (result,) = b.race(b.compile(line), slow=(0,))
        figures = f"{result.seconds:.2f} s | {result.megabytes:.0f} MB | total {result.total}"
        print(f"| lants, {size:,} answers | {figures} | |")


# A group is a function of a Bench alone, here or in one of the other three modules.
GROUPS: dict[str, Callable[[Bench], None]] = {
    name.replace("_", "-"): group
    for name, group in (globals() | vars(moves) | vars(page_times) | vars(boards)).items()
    if inspect.isfunction(group) and list(inspect.signature(group).parameters) == ["b"]
}


def main() -> int:
    path, programs = (lambda text: Path(text).resolve()), (lambda text: Path(text, "bin").resolve())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", dest="peer_path", type=path, help="the built alex1770/wordle")
    parser.add_argument("--mastermind", type=path, help="mmstrat of widmaN/mastermind-strategy")
    parser.add_argument(
        "--skip-long-peer", action="store_true", help="leave out the peer's runs of 100 s and more"
    )
    parser.add_argument(
        "--baseline",
        type=programs,
        metavar="DIR",
        help="a virtual environment with an earlier commit",
    )
    parser.add_argument("--wordlebot", type=path, help="the list of WordleBot's 3,158 answers")
    parser.add_argument("--history", type=path, help="the real game's past answers, with dates")
    parser.add_argument(
        "--doddle", type=programs, metavar="DIR", help="a virtual environment with doddle"
    )
    parser.add_argument("--only", default=",".join(GROUPS), help="some of: %(default)s")
    parser.add_argument(
        "--repeats", type=int, default=5, help="also scales the samples of positions"
    )
    args = parser.parse_args()
    names = vars(args).pop("only").split(",")
    if set(names) - set(GROUPS) or args.repeats < 1:
        parser.error("--only takes names of groups, and --repeats a positive number")
    for peer in (args.peer_path, args.mastermind):
        if peer and not shutil.which(peer):
            parser.error(f"{peer} is not a program")
    if args.baseline and not shutil.which(args.baseline / "treebuild"):
        parser.error(f"{args.baseline.parent} is not a virtual environment with treebuild in it")
    bench = Bench(**vars(args))
    print("| Work | Measured | Result | Target | |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            # A tree that one group leaves behind would stand in for a shipped one in the next.
            os.chdir(tempfile.mkdtemp(dir=folder))
            OURS.mkdir()
            BASELINE.mkdir()
            if name == "tarse" and not args.wordlebot:
                print(f"| {name}, 3,158 answers | needs --wordlebot | | | |")
            else:
                GROUPS[name](bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
