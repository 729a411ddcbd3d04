import { byId } from "../../../bitboard/view/dom.js";

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {number} board
 * @property {number} round
 * @property {number[]} players the first mover, and the other
 * @property {number} winner one of those two sides, or -1
 * @property {string} reason
 * @property {number} opening the moves that were given
 * @property {string} moves
 * @property {string} times
 * @property {string} [fault] the loser's
 * @property {string} [repeats]
 * @property {number[]} [late] the plies that were late
 * @property {boolean} [bothLose]
 */
/** @typedef {{name: string, proto: string, limit: number, score?: {Score: number, Low: number, High: number}}} Player */
/** @typedef {{ply: number, seconds: number, late: boolean}} Turn */

/** @type {{game: string, boards: {name: string, start: string}[], players: Player[], cross: (number[] | null)[][], texts: string[], games: any[][]}} */
export const report = JSON.parse(byId("data").textContent);

/** @type {Game[]} */
export const allGames = report.games.map(([name, board, round, players, winner, reason, opening, moves, times, fault, repeats, late, bothLose]) => {
  return { name, board, round, players, winner, reason: report.texts[reason], opening, moves, times, fault, repeats, late, bothLose };
});

/** The names of the standings' columns, for one fault. @type {Record<string, string>} */
export const FAULTS = { crash: "crash", hang: "hang", illegal: "illegal move", overrun: "lost on time" };

/** The address holds all that is shown: the filters, the game, its move and the view. */
export const address = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string | number>} changes @returns {string} the address with them; an empty value removes its key */
export function addressWith(changes) {
  const next = address();
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") next.delete(key);
    else next.set(key, String(value));
  }
  return "#" + String(next).replaceAll("%2F", "/");
}

/** @param {number} seconds @returns {string} a time, with three digits however short it is */
export function timeText(seconds) {
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return seconds < 1e-6 ? "under 1 µs" : `${+(seconds * scale).toPrecision(3)} ${unit}`;
}

/** @param {Game} game @param {number} side */
export const playerOf = (game, side) => report.players[game.players[side]];

/** @param {Game} game */
export const sizeOf = (game) => report.boards[game.board].name.split("x").map(Number);

/** @param {Game} game */
export const movesOf = (game) => unpack(game.moves).map((number) => report.texts[number]);

/** @param {Game} game */
export const placeOf = (game) => (/^\d+$/.test(game.name) ? `game ${game.name}, round ${game.round}` : `${report.boards[game.board].name}, round ${game.round}`);

/** @param {Game} game @returns {Turn[]} the turns that were timed */
export function turnsOf(game) {
  return unpack(game.times).map((time, turn) => {
    const ply = turn + game.opening;
    return { ply, seconds: ((time % 1000) * 10 ** Math.floor(time / 1000)) / 1e6, late: game.late?.includes(ply) ?? false };
  });
}

/** @param {string} packed base64 @returns {number[]} its varints */
function unpack(packed) {
  const numbers = [];
  let [number, shift] = [0, 0];
  for (const character of atob(packed)) {
    const byte = character.charCodeAt(0);
    [number, shift] = [number | ((byte & 127) << shift), shift + 7];
    if (byte < 128) {
      numbers.push(number);
      [number, shift] = [0, 0];
    }
  }
  return numbers;
}
