// What a page must know of Dynamic Connect-3 to replay its moves. A square is its column and row, as in "14".

/** @typedef {import("./board.js").Colour} Colour */
/** @typedef {{width: number, height: number, stones: Record<string, Colour>, turn: Colour, from?: string, last?: string}} Pieces */

export const NOTATION = "A move is the piece's column and row, counted from the top left, and the way that it slides: N is up, S down, E right and W left. So 13E moves the piece in column 1, row 3 to the right.";

/** @type {Record<string, number>} */
const SLIDES = { N: -1, S: 1, E: 10, W: -10 };

/** @param {string} rows such as "0...1/1...0/0...1/1...0" @param {Colour} turn @returns {Pieces} */
export function startingPieces(rows, turn = "white") {
  const grid = rows.split("/");
  const stones = grid.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "." ? [] : [[`${x + 1}${y + 1}`, mark === "0" ? "white" : "black"]])));
  return { width: grid[0].length, height: grid.length, stones: Object.fromEntries(stones), turn };
}

/** @param {string} move */
export function squaresOf(move) {
  const plain = move.toUpperCase().replace(/\s/g, ""), from = plain.slice(0, 2);
  return { from, to: String(+from + SLIDES[plain[2]]) };
}

/** @param {Pieces} pieces @param {string} move @returns {Pieces} */
export function slid(pieces, move) {
  const { from, to } = squaresOf(move), { [from]: mover, ...rest } = pieces.stones;
  return { ...pieces, stones: { ...rest, [to]: mover }, turn: mover === "white" ? "black" : "white", from, last: to };
}

/** @param {Pieces} pieces @returns {string[]} three squares in a line, or none */
export function threeInLine({ stones }) {
  const lines = Object.keys(stones).flatMap((square) => [1, 9, 10, 11].map((step) => [-step, 0, step].map((way) => String(+square + way))));
  return lines.find((line) => line.every((square) => stones[square] === stones[line[1]])) ?? [];
}

/** @param {Pieces} pieces */
export function legalSlides({ width, height, stones, turn }) {
  const free = (/** @type {string} */ to) => /^[1-9][1-9]$/.test(to) && +to[0] <= width && +to[1] <= height && !stones[to];
  return Object.keys(stones).filter((square) => stones[square] === turn).flatMap((square) => Object.keys(SLIDES).map((way) => square + way)).filter((move) => free(squaresOf(move).to));
}

/** @param {Pieces} pieces @returns {import("./board.js").View} */
export const piecesView = (pieces) => ({ ...pieces, chain: threeInLine(pieces) });
