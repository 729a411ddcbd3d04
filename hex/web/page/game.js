// A tree of SGF nodes as a game of Hex.
import { download } from "../../../bitboard/view/controls.js";
import { capital } from "../../../bitboard/view/dom.js";
import { after, givesUp, hexView, isLegal, other, sgfValue, winningChain } from "../../../bitboard/view/hex.js";
import { Tree, grow, movesTo, pathTo, plyOf } from "../../../bitboard/view/tree.js";

/** @typedef {import("../../../bitboard/view/tree.js").TreeNode} TreeNode */
/** @typedef {import("../../../bitboard/view/hex.js").Position} Position */

const SET_UP = ["AB", "AW", "AE", "PL"];

/** @param {string} size such as "11" or "9x7" @returns {Position | undefined} */
export function emptyBoard(size) {
  const [, width, height = width] = /^\s*(\d+)(?:\s*[x:×]\s*(\d+))?\s*$/i.exec(size) ?? [];
  return [+width, +height].every((side) => side >= 1 && side <= 19) ? { width: +width, height: +height, stones: {}, turn: "black" } : undefined;
}

/** @param {{width: number, height: number}} board */
export const sizeName = ({ width, height }) => `${width}x${height}`;

/** @param {Position} position @param {string} colour */
export const stonesOf = ({ stones }, colour) => Object.keys(stones).filter((cell) => stones[cell] === colour);

/** @param {Position} position @returns {Tree} a game that starts there */
export function gameFrom(position) {
  const { width, height, turn } = position, [AB, AW] = [stonesOf(position, "black"), stonesOf(position, "white")];
  const setUp = AB.length + AW.length > 0 || turn === "white" ? { ...(AB[0] && { AB }), ...(AW[0] && { AW }), PL: [turn[0].toUpperCase()] } : {};
  return Tree.from({ GM: ["11"], SZ: [width === height ? `${width}` : `${width}:${height}`], ...setUp });
}

/** @param {string} size */
export const newGame = (size) => gameFrom(emptyBoard(size) ?? { width: 11, height: 11, stones: {}, turn: "black" });

/** @type {WeakMap<TreeNode, Position>} */
const positions = new WeakMap();

/** A variation may hold an illegal move, which is skipped here and named by the engine. @param {Position} position @param {TreeNode} node */
function through(position, node) {
  const { AB = [], AW = [], AE = [], PL } = node.properties, ply = plyOf(node), stones = { ...position.stones };
  for (const cell of AE) delete stones[cell];
  for (const [colour, cells] of /** @type {const} */ ([["black", AB], ["white", AW]])) {
    for (const cell of cells) if (isLegal({ ...position, stones: {} }, cell) && /\d/.test(cell)) stones[cell] = colour;
  }
  /** @type {Position} */
  const next = { ...position, stones, turn: PL ? (PL[0] === "W" ? "white" : "black") : position.turn, last: stones[position.last ?? ""] && position.last };
  return ply && isLegal(next, ply.move) ? after(next, ply.move, ply.player) : next;
}

/** @param {TreeNode} node @returns {Position} */
export function positionOf(node) {
  const path = pathTo(node);
  let position = /** @type {Position} */ (emptyBoard(path[0].properties.SZ[0]));
  for (const step of path) positions.set(step, (position = positions.get(step) ?? through(position, step)));
  return position;
}

/** @param {TreeNode} node @param {(name: string) => boolean} wanted */
const nodeText = ({ properties }, wanted) =>
  `;${Object.entries(properties).filter(([name]) => wanted(name)).map(([name, values]) => name + values.map(sgfValue).join("")).join("")}`;

/** SGF of the moves and stones that lead to a node. @param {TreeNode} node @param {string[]} more other properties to keep */
export const lineText = (node, ...more) => `(${pathTo(node).map((step) => nodeText(step, (name) => ["GM", "SZ", "B", "W", ...SET_UP, ...more].includes(name))).join("")})`;

/** SGF of the whole tree. Variations may nest too deeply for recursion. @param {Tree} tree */
export function treeText(tree) {
  let text = "(";
  /** @type {(TreeNode | string)[]} */
  const left = [")\n", tree.root];
  for (let next; (next = left.pop()); ) {
    text += typeof next === "string" ? next : nodeText(next, () => true);
    if (typeof next !== "string") left.push(...(next.children.length === 1 ? next.children : next.children.toReversed().flatMap((child) => [")", child, "("])));
  }
  return text;
}

/** A link holds only alternate moves, so it reaches any other position by passes. @param {TreeNode} node */
export function hexworldLink(node) {
  const path = pathTo(node), position = positionOf(node);
  const inTurn = (/** @type {TreeNode} */ step) => {
    const ply = plyOf(step);
    return !SET_UP.some((name) => name in step.properties) && (!ply || givesUp(ply.move) || ply.player === positionOf(step.parent ?? step).turn);
  };
  const word = (/** @type {{player: string, move: string}} */ { player, move }) =>
    givesUp(move) ? `:${move[0]}${player[0]}` : ({ "swap-pieces": ":s", "swap-sides": ":S", pass: ":p" }[move] ?? move);
  let [{ width, height }, words] = [positionOf(path[0]), path.flatMap((step) => plyOf(step) ?? []).map(word)];
  if (!path.every(inTurn)) {
    const [black, white] = [stonesOf(position, "black"), stonesOf(position, "white")];
    words = Array.from({ length: Math.max(black.length, white.length) }, (_, i) => [black[i] ?? ":p", white[i] ?? ":p"]).flat();
    if (position.turn === "white" && words.at(-1) === ":p") words.pop();
    else if (position.turn === "white") words.push(":p");
    ({ width, height } = position);
  }
  return `https://hexworld.org/board/#${width === height ? width : `${width}x${height}`}c1,${words.join("")}`;
}

/** @param {Tree} tree @param {TreeNode} node */
export function maySwap(tree, node) {
  const { stones, turn } = positionOf(node);
  return tree.swap && turn === "white" && `${Object.values(stones)}` === "black" && movesTo(node).length === 1;
}

/** Adds moves while they are legal. After a resignation they stand in its place. @param {TreeNode} node @param {string[]} moves */
export function extend(node, moves) {
  for (const move of moves) {
    const position = positionOf(node), from = givesUp(plyOf(node)?.move ?? "") ? (node.parent ?? node) : node;
    if (!isLegal(position, move) || winningChain(position).length > 0) break;
    node = grow(from, position.turn, move);
  }
  return node;
}

/** @type {import("../../../bitboard/view/shell.js").Rules} */
export const hexRules = {
  name: "hex",
  formats: "SGF, a hexworld or trmph link, a list of moves, or a tournament request.",
  blank: () => newGame("11"),
  size: (tree) => sizeName(positionOf(tree.root)),
  view: (node) => hexView(positionOf(node)),
  turn: (node) => positionOf(node).turn,
  result(node) {
    const position = positionOf(node), winner = position.stones[winningChain(position)[0]], ply = plyOf(node);
    if (winner) return { winner, words: `${capital(winner)} has joined ${winner === "black" ? "top and bottom" : "left and right"}.` };
    return ply && givesUp(ply.move) ? { winner: other(ply.player), words: `${capital(ply.player)} ${ply.move === "resign" ? "resigned" : "forfeited"}.` } : undefined;
  },
  request: (tree, node) => ({ game: lineText(node), swap: tree.swap }),
  saveAll: (trees) => download("games.sgf", trees.map(treeText).join("")),
};
