// A tree of moves as a game of Dynamic Connect-3. Its root has the first position.
import { capital } from "../../../bitboard/view/dom.js";
import { app } from "../../../bitboard/view/shell.js";
import { legalSlides, piecesView, slid, squaresOf, startingPieces, threeInLine } from "../../../bitboard/view/slides.js";
import { Tree, movesTo, pathTo, plyOf } from "../../../bitboard/view/tree.js";

/** @typedef {import("../../../bitboard/view/tree.js").TreeNode} TreeNode */
/** @typedef {import("../../../bitboard/view/slides.js").Pieces & {key: string}} Position */
/** @typedef {{result: string, plies: number, exact: boolean}} Outcome for the player who moves */

/** @type {Record<string, string>} */
export const STARTS = { "5x4": "0...1/1...0/0...1/1...0", "7x6": "......./.0...1./.1...0./.0...1./.1...0./......." };

/** @param {string} board */
export const newGame = (board) => Tree.from({ START: [STARTS[board]] });

/** @type {WeakMap<TreeNode, Position>} */
const positions = new WeakMap();

/** @param {import("../../../bitboard/view/slides.js").Pieces} pieces */
const keyed = (pieces) => ({ ...pieces, key: JSON.stringify(pieces.stones) + pieces.turn }); // squares are numbers, so they come in order

/** @param {TreeNode} node @returns {Position} */
export function positionOf(node) {
  const known = positions.get(node);
  if (known) return known;
  const path = pathTo(node), { START, PL } = path[0].properties;
  let position = keyed(startingPieces(START[0], PL?.[0] === "B" ? "black" : "white"));
  for (const step of path) {
    const move = plyOf(step)?.move;
    positions.set(step, (position = positions.get(step) ?? (move && move !== "resign" ? keyed(slid(position, move)) : position)));
  }
  return position;
}

/** @param {TreeNode} node @returns {{winner?: "black" | "white", words: string} | undefined} in the words of a log */
function ending(node) {
  const position = positionOf(node), ply = plyOf(node), lined = position.stones[threeInLine(position)[0]];
  const lost = (/** @type {string} */ loser, /** @type {string} */ how) => {
    const winner = /** @type {"black" | "white"} */ (loser === "black" ? "white" : "black");
    return { winner, words: `${winner} wins: ${loser} ${how}` };
  };
  if (lined) return { winner: lined, words: `${lined} wins with three in a line` };
  if (ply?.move === "resign") return lost(ply.player, "resigned");
  if (pathTo(node).filter((step) => positionOf(step).key === position.key).length >= 3) return { words: "draw by threefold repetition" };
  return legalSlides(position).length === 0 ? lost(position.turn, "has no legal move") : undefined;
}

/** The log of the moves that lead to a node. @param {Tree} tree @param {TreeNode} node */
export function logText({ root }, node) {
  const { START, PW, PB } = root.properties, moves = movesTo(node).filter((move) => move !== "resign");
  const quoted = (/** @type {string} */ key, /** @type {string | undefined} */ text) => (text ? `${key} ${JSON.stringify(text)}\n` : "");
  return `bitply dc3 log 1\n${quoted("white", PW?.[0])}${quoted("black", PB?.[0])}start ${START[0]}\nturn ${positionOf(root).turn}\n` +
    (moves.length > 0 ? `moves ${moves.join(" ")}\n` : "") + quoted("result", ending(node)?.words);
}

/** @param {Outcome} outcome */
export const outcomeWords = ({ result, plies, exact }) =>
  ({ draw: "draw", unknown: "not known" })[result] ?? `${result} in ${exact ? "" : "at most "}${plies} ${plies === 1 ? "ply" : "plies"}`;

/** @type {{node: TreeNode, square: string} | undefined} the piece that is picked up */
let held;

/**
 * A move is a piece and then a square, or only the square if one piece can go there.
 * @param {TreeNode} node @param {(move: string) => void} play
 */
export function mover(node, play) {
  const legal = legalSlides(positionOf(node)).map((move) => ({ move, ...squaresOf(move) })), square = held?.node === node ? held.square : undefined;
  const targets = legal.filter(({ from }) => from === square).map(({ to }) => [to, { class: "target" }]);
  return {
    marks: square ? { [square]: { class: "chosen" }, ...Object.fromEntries(targets) } : {},
    pick(/** @type {string} */ cell, /** @type {string | undefined} */ piece) {
      const there = legal.filter(({ to }) => to === cell), chosen = there.find(({ from }) => from === (piece ?? square)) ?? (there.length === 1 && !square ? there[0] : undefined);
      held = cell !== square && legal.some(({ from }) => from === cell) ? { node, square: cell } : undefined;
      if (chosen) play(chosen.move);
      else app.render();
    },
  };
}

/** @type {import("../../../bitboard/view/shell.js").Rules} */
export const dc3Rules = {
  name: "dc3",
  formats: "A game log, a list of moves, or a board.",
  blank: () => newGame("5x4"),
  size: ({ root }) => `${positionOf(root).width}x${positionOf(root).height}`,
  view: (node) => piecesView(positionOf(node)),
  turn: (node) => positionOf(node).turn,
  result(node) {
    const end = ending(node);
    return end && { ...end, words: `${capital(end.words)}.` };
  },
  request: (tree, node) => ({ game: logText(tree, node) }),
};
