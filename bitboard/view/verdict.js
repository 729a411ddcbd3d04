// The words and marks of a review, for its page and for the live board.
import { capital, clamp, make } from "./dom.js";
import { isCell } from "./hex.js";

/** @typedef {import("./board.js").Colour} Colour */
/** @typedef {{move: string, chance: number, visits?: number, pv: string[]}} Choice */
/**
 * @typedef {object} Verdict a move of hex review's JSON
 * @property {number} number
 * @property {Colour} player
 * @property {Colour} side the colour that the player ends the game with
 * @property {string} move
 * @property {number} before
 * @property {number} after
 * @property {string} mark
 * @property {boolean} proved
 * @property {boolean} chosen
 * @property {string} better
 * @property {string[]} reply
 * @property {Choice[]} candidates
 */

/** @type {Record<string, string>} */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {number} chance */
export const percent = (chance) => clamp(Math.round(100 * chance), 1, 99);

/** A chance is 0 or 1 only by proof. @param {number} chance */
export const odds = (chance) => ({ 0: "loss", 1: "win" })[chance] ?? `${percent(chance)}%`;

/** @param {number} chance */
export const figure = (chance) => ({ 0: "✗", 1: "✓" })[chance] ?? percent(chance);

/** @param {Verdict} verdict */
export const markOf = ({ proved, mark }) => make("b", { class: mark }, (proved ? "proved " : "") + mark);

/** @param {Choice[]} choices @param {string} best @returns {Record<string, import("./board.js").Mark>} */
export function choiceMarks(choices, best) {
  // A few visits beside thousands give a chance that means little.
  const unsure = (/** @type {Choice} */ { chance, visits = 0 }) => chance > 0 && chance < 1 && 30 * visits < (choices[0].visits ?? 0);
  const kind = (/** @type {Choice} */ choice) => (choice.move === best ? "best" : unsure(choice) ? "other unsure" : "other");
  return Object.fromEntries(choices.filter(({ move }) => isCell(move)).map((choice) => [choice.move, { label: figure(choice.chance), class: kind(choice) }]));
}

/** What the board shows of a verdict, after its move. @param {Verdict} verdict */
export const verdictView = ({ move, mark, candidates, better }) => ({
  marks: move === "swap-pieces" ? {} : choiceMarks(candidates, better), // a swap mirrors the board that the others belong to
  badge: mark && (isCell(move) || move === "swap-pieces") ? { class: mark, label: SIGNS[mark] } : undefined,
});

/** @param {Verdict} verdict */
export const verdictWords = (verdict) => [
  make("b", {}, `${verdict.number}. ${capital(verdict.player)} ${verdict.move}`), verdict.mark && ": ", verdict.mark && markOf(verdict), make("br"),
  `${capital(verdict.player)}'s chance: ${odds(verdict.before)} before, ${odds(verdict.after)} after.`, make("br"),
];

/** @param {Verdict} verdict */
export const markedWords = (verdict) =>
  [`${verdict.number}. ${capital(verdict.player)} ${verdict.move}: `, markOf(verdict), `, ${odds(verdict.before)} to ${odds(verdict.after)}`];

/** @param {Verdict[]} verdicts @returns {import("./graph.js").Point[]} */
export function graphPoints(verdicts) {
  const point = (/** @type {Verdict} */ { side }, /** @type {number} */ number, /** @type {number} */ chance) => ({ number, chance: side === "black" ? chance : 1 - chance });
  return verdicts.flatMap((verdict, i) => [
    ...(i === 0 ? [point(verdict, verdict.number - 1, verdict.before)] : []),
    { ...point(verdict, verdict.number, verdict.after), mark: verdict.mark },
  ]);
}

/** Makes a link of each move that a summary's sentence names. @param {string} sentence @param {(number: number, words: string) => Element} link */
export const linkMoves = (sentence, link) =>
  sentence.split(/(\b[Mm]ove (?:was )?\d+(?:, (?:[a-z]\d+|\d\d[NSEW]|swap-\w+|pass|resign)\b)?)/).map((part, i) => (i % 2 ? link(parseInt(part.replace(/^\D+/, "")), part) : part));
