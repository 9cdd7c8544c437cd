// Turns a game's weights into today's odds, given its past answers. It follows game/history.py
// operation by operation, so that the weights round alike.

import { byCodePoint } from "./game.js";
import { findPast } from "./pastfile.js";
import { atLine } from "./pasttext.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./pastfile.js").Past} Past */

const RECENT = 90; // The answers that the shares are counted from.
const PRIOR = 5; // What is assumed before them counts for this many.
const REPEATS = 0.1; // The share that is assumed to repeat.
const AGES = 4; // Used words fall into this many groups, by when they were first used.
const SCALE = 100; // The mean weight of an answer.

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @type {<T>(items: T[], item: T) => number} */
const occurrences = (items, item) => items.filter((other) => other === item).length;
/** @param {number} value Halves go to the even side, as in Python. */
const roundEven = (value) => (value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

/**
 * A sum that makes up for its rounding errors, like Python's fsum.
 * @param {number[]} values None is negative.
 */
function carefulSum(values) {
  let [sum, lost] = [0, 0];
  for (const value of values) {
    const next = sum + value;
    lost += Math.max(sum, value) - next + Math.min(sum, value);
    sum = next;
  }
  return sum + lost;
}

/**
 * The past answers that the game accepts, in its spelling and oldest first. If the text cannot be
 * read, the error's message says why.
 * @param {string} text
 * @param {Game} game
 * @returns {{past: Past[], notes: string[]}}
 */
export function readPast(text, game) {
  /** @type {string[]} */
  const notes = [];
  /** @type {Map<string, Past>} A line that is there twice is one puzzle. */
  const puzzles = new Map();
  const unknown = [];
  for (const { day, word: written } of findPast(text, game, notes)) {
    const word = game.spelling(written);
    if (game.accepts(word)) puzzles.set(`${day} ${word}`, { day, word });
    else unknown.push(`'${[...written].slice(0, 20).join("")}'`);
  }
  if (unknown.length) {
    const more = unknown.length > 5 ? ` and ${(unknown.length - 5).toLocaleString("en")} more` : "";
    const some = unknown.slice(0, 5).join(", ") + more;
    if (!puzzles.size) {
      throw new Error(atLine(0, `none of its words is accepted in this game: ${some}`));
    }
    notes.push(atLine(0, `left out ${counted(unknown.length, "unknown word")}: ${some}`));
  }
  // Words with no date are taken to be the latest.
  const dated = [...puzzles].filter(([, { day }]) => day).sort(([a], [b]) => byCodePoint(a, b));
  const rest = [...puzzles.values()].filter(({ day }) => !day);
  return { past: [...dated.map(([, puzzle]) => puzzle), ...rest], notes };
}

/**
 * `game` with the odds of its next answer, and with every past answer among its answers.
 * @param {Game} game
 * @param {Past[]} past As `readPast` gives it.
 * @param {{classic: string | null, classicOthers?: string[] | null}} data For the daily model, a 1
 *   for each of the game's answers that is a classic one, and the classic answers that it lacks.
 * @returns {{game: Game, note: string}}
 */
export function todaysGame(game, past, data) {
  const daily = data.classic;
  const used = new Set(past.map(({ word }) => word));
  const last = past.filter(({ day }) => day).at(-1)?.day ?? null;
  const classicAnswers = game.answers.filter((_, at) => !daily || daily[at] === "1");
  const classic = new Set([...classicAnswers, ...(data.classicOthers ?? [])]);
  /** @type {(words: Iterable<string>, of?: Game) => number} */
  const weigh = (words, of = game) =>
    [...words].reduce((sum, word) => sum + (of.weightOf.get(word) ?? 0), 0);

  // 1. Each kind of word gets its share of the recent answers.
  const seen = new Set();
  const kinds = past.map(({ word }) => {
    if (seen.has(word)) return "used";
    seen.add(word);
    return classic.has(word) || !daily ? "classic" : "other";
  });
  const recent = last ? kinds.slice(-RECENT) : [];
  const usual = weigh(classicAnswers) / game.weight;
  const unused = [
    { kind: "classic", assumed: usual, name: daily ? "unused classic word" : "unused word" },
    { kind: "other", assumed: 1 - usual, name: "other word" },
  ].map(({ kind, assumed, name }) => {
    const words = game.answers.filter((w) => !used.has(w) && classic.has(w) === (kind !== "other"));
    const mass = weigh(words);
    const share = mass ? occurrences(recent, kind) + PRIOR * (1 - REPEATS) * assumed : 0;
    return { name, words, mass, share };
  });
  const usedShare = used.size ? occurrences(recent, "used") + PRIOR * REPEATS : 0;
  const whole = carefulSum([usedShare, ...unused.map(({ share }) => share)]);

  // 2. Unused words share theirs by their weights, and used words by how long ago they came.
  /** @type {Map<string, number>} */
  const odds = new Map();
  for (const { words, mass, share } of unused) {
    for (const word of words) odds.set(word, ((share / whole) * weigh([word])) / Math.max(mass, 1));
  }
  const ages = [...used].map((_, place) => (last ? Math.floor((place * AGES) / used.size) : 0));
  const ageOf = new Map([...used].map((word, place) => [word, ages[place]]));
  const repeats = past.filter((_, at) => kinds[at] === "used").map(({ word }) => ageOf.get(word));
  const likely = [...odds.values()].filter(Boolean);
  // However few they are, used words stay unlikely.
  const most = likely.length ? carefulSum(likely) / likely.length / 2 : 1;
  const groups = new Set(ages);
  for (const age of groups) {
    const words = [...used].filter((_, place) => ages[place] === age);
    const part = (occurrences(repeats, age) + 1) / (repeats.length + groups.size);
    const chance = Math.min(((usedShare / whole) * part) / words.length, most);
    for (const word of words) odds.set(word, chance);
  }

  const sorted = [...odds].sort(([a], [b]) => byCodePoint(a, b));
  const today = game.changed({
    answers: sorted.map(([word]) => word),
    others: game.others.filter((word) => !odds.has(word)),
    weights: sorted.map(([, p]) => Math.max(roundEven(p * SCALE * odds.size), Number(p > 0))),
    exponent: 0,
    history: { answers: past.length, last },
  });

  /** @param {Iterable<string>} words */
  const percent = (words) => `${roundEven((weigh(words, today) / today.weight) * 100)}%`;
  const learned = unused
    .filter(({ words }) => words.length)
    .map(({ words, name }) => `${percent(words)} for ${counted(words.length, name)}`);
  const source = `${counted(past.length, "past answer")} ${last ? `up to ${last}` : "with no dates"}`;
  const shares = [...learned, `${percent(used)} for a repeat`].join(", ");
  return { game: today, note: `from ${source}, today's odds are ${shares}` };
}
