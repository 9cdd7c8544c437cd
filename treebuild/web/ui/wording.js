// How words, colours and numbers are shown.
import { element } from "./dom.js";

/** @typedef {import("../lib/game.js").Game} Game */

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

/** @param {number} share */
export function percent(share) {
  if (share < 0.0001) return "<0.01%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${(100 * share).toFixed(share < 0.01 ? 2 : share < 1 ? 1 : 0)}%`;
}

/**
 * A word's chance to be the secret, or "" if it does not fit. The odds leave out rare words, so
 * while those fit, nothing is certain.
 * @param {import("./position.js").Left} left @param {string} word
 */
export function chanceOf({ odds, others }, word) {
  const share = odds.get(word);
  if (share === undefined) return others.includes(word) ? "unlikely" : "";
  return share > 0.999 && others.length ? "likely" : percent(share);
}

/** @param {string} text */
export const sentence = (text) =>
  text && text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

export const colourBlind = () => document.documentElement.classList.contains("colour-blind");

/** The name of a colour in the palette in use. @param {string} colour */
export function colourName(colour) {
  if (colour === "Y") return colourBlind() ? "blue" : "yellow";
  if (colour === "G") return colourBlind() ? "orange" : "green";
  return colour === "B" ? "grey" : "no colour yet";
}

/** For a sentence. Right-to-left words are isolated, or neighbours would swap places. @param {Game} game @param {string} word */
export const said = (game, word) =>
  game.rtl ? `\u2068${game.shown(word)}\u2069` : game.shown(word);

/**
 * What each tile shows. Capitals are used only where they cannot be mistaken: the capital of ß is
 * two letters, and ı's is i's.
 * @param {Game} game @param {string} word
 */
export function faces(game, word) {
  const [plain, spelled] = [game.tilesOf(word), game.tilesOf(game.shown(word))];
  const tiles = spelled.length === plain.length ? spelled : plain;
  const ascii = game.alphabet.every((tile) => tile <= "~");
  return tiles.map((t) => (ascii && t.toUpperCase().length === t.length ? t.toUpperCase() : t));
}

/** A small coloured row. @param {Game} game @param {string} word @param {string} colours */
export function chips(game, word, colours) {
  const tiles = faces(game, word).map((tile, n) => element("span", colours[n], tile));
  const label = `${game.shown(word)}: ${[...colours].map(colourName).join(", ")}`;
  const dir = game.rtl ? "rtl" : "ltr";
  return element("span", { class: "chips", dir, role: "img", label }, tiles);
}
