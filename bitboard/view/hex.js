// What a page must know of Hex to replay moves that the engine has read.
import { NEIGHBOURS, cellName, cellPlace } from "./board.js";

/** @typedef {import("./board.js").Colour} Colour */
/** @typedef {import("./board.js").View} View */
/** @typedef {{width: number, height: number, stones: Record<string, Colour>, turn: Colour, last?: string}} Position */

/** @param {Colour} colour @returns {Colour} */
export const other = (colour) => (colour === "black" ? "white" : "black");

/** @param {string} move */
export const isCell = (move) => /^[a-z][1-9]\d?$/.test(move);

/** @param {string} move */
export const givesUp = (move) => move === "resign" || move === "forfeit";

/** @param {string} cell */
const mirrored = (cell) => cellName(cellPlace(cell)[1], cellPlace(cell)[0]);

/** @param {Position} position @param {string} move */
export function isLegal({ width, height, stones }, move) {
  if (!isCell(move)) return givesUp(move) || ["pass", "swap-pieces", "swap-sides"].includes(move);
  const [column, row] = cellPlace(move);
  return column < width && row < height && !stones[move];
}

/** @param {Position} position @param {string} move @returns {Position} */
export function after(position, move, player = position.turn) {
  if (givesUp(move)) return position;
  if (move === "swap-sides") return { ...position, turn: player };
  const turn = other(player);
  if (isCell(move)) return { ...position, turn, last: move, stones: { ...position.stones, [move]: player } };
  if (move === "pass") return { ...position, turn, last: undefined };
  const stones = Object.entries(position.stones).map(([cell, owner]) => [mirrored(cell), other(owner)]);
  return { width: position.height, height: position.width, turn, stones: Object.fromEntries(stones), last: stones.length === 1 ? stones[0][0] : undefined };
}

/** @param {Position} position @returns {string[]} a shortest chain that joins its colour's edges, or no cells */
export function winningChain({ width, height, stones }) {
  for (const [axis, colour] of ["white", "black"].entries()) {
    const starts = Object.keys(stones).filter((cell) => stones[cell] === colour && cellPlace(cell)[axis] === 0);
    const paths = new Map(starts.map((cell) => [cell, [cell]]));
    for (const [cell, path] of paths) {
      const place = cellPlace(cell);
      if (place[axis] === [width, height][axis] - 1) return path;
      for (const [across, down] of NEIGHBOURS) {
        const next = cellName(place[0] + across, place[1] + down);
        if (stones[next] === colour && !paths.has(next)) paths.set(next, [...path, next]);
      }
    }
  }
  return [];
}

/** @param {Position} position @returns {View} */
export const hexView = (position) => ({ ...position, chain: winningChain(position) });

/** The position after a line, with its stones numbered. A swap numbers the stone that it takes over. @param {Position} start @param {string[]} line */
export function lineView(start, line) {
  let position = start;
  /** @type {[string, {label: number}][]} */
  let numbers = [];
  line.forEach((move, i) => {
    position = after(position, move);
    if (move === "swap-pieces") numbers = numbers.map(([cell, mark]) => [mirrored(cell), mark]);
    if (position.last && (isCell(move) || move === "swap-pieces")) numbers.push([position.last, { label: i + 1 }]);
  });
  return { ...hexView(position), marks: Object.fromEntries(numbers) };
}

/** @param {string} text @returns {string} a value of SGF */
export const sgfValue = (text) => `[${text.replace(/[\\\]]/g, "\\$&")}]`;
