// The book as an explorer, and the swap map. The address holds the board, the view and the moves.
import { need } from "../../../bitboard/view/calls.js";
import { notify } from "../../../bitboard/view/controls.js";
import { make } from "../../../bitboard/view/dom.js";
import { lineView } from "../../../bitboard/view/hex.js";
import { app, enter } from "../../../bitboard/view/shell.js";
import { movesTo } from "../../../bitboard/view/tree.js";
import { choiceMarks, figure, odds } from "../../../bitboard/view/verdict.js";
import { button, buttons, card, check, chips, standing, treeWays } from "../../../bitboard/view/widgets.js";
import { emptyBoard, extend, maySwap, newGame, positionOf } from "./game.js";
import { choiceTable, hoveredLine, roughly, sizeField } from "./parts.js";

/** @typedef {import("../../../bitboard/view/verdict.js").Choice} Choice */

const MOST_DISCS = 10;

const opening = { size: "11", mode: "book", tree: Object.assign(newGame("11"), { swap: true }) };

/** @param {string} size @param {boolean} swap */
const restart = (size, swap) => Object.assign(opening, { size, tree: Object.assign(newGame(size), { swap }) });

/** @param {import("../../../bitboard/view/tree.js").TreeNode} node */
function explore(node) {
  opening.mode = "book";
  opening.tree.promote((opening.tree.at = node));
  app.render();
}

/** @returns {import("../../../bitboard/view/shell.js").Drawing} */
function drawBook() {
  const { tree } = opening, { at } = tree, position = positionOf(at), line = hoveredLine();
  const book = need("book", app.rules.request(tree, at)).value, play = (/** @type {string[]} */ moves) => explore(extend(at, moves));
  /** @type {Choice[]} */
  const choices = book?.candidates ?? [];
  const study = () => {
    restart(opening.size, tree.swap);
    opening.tree.at = extend(opening.tree.root, movesTo(at));
    enter("study", tree);
  };
  return {
    view: line ? lineView(position, line) : { ...app.rules.view(at), ghost: position.turn, marks: choiceMarks(choices.slice(0, MOST_DISCS), choices[0]?.move) },
    status: [...standing(at), at.parent && make("small", { id: "played" }, `after ${movesTo(at).join(" ")}`)],
    ways: treeWays(at, explore),
    actions: [maySwap(tree, at) && button("swap", "Swap", () => play(["swap-pieces"]))],
    pick: (cell) => play([cell]),
    panel: [card("The book", book?.playouts ? `${roughly(book.playouts)} playouts` : "",
      make("div", { id: "thoughts" }, !book ? "" : choices.length > 0 ? choiceTable(choices, position.turn, "playouts", play)
        : make("p", {}, "The book does not have this position. The engine can search it under Study.")),
      !at.parent && choices.length > 0 && make("p", { class: "key" }, "Each first stone stands for its 180-degree rotation too."),
      buttons(button("to-study", "Study this position", study)))],
  };
}

/** @returns {import("../../../bitboard/view/shell.js").Drawing} */
function drawSwapMap() {
  const { root } = opening.tree, { done = 0, map } = need("swapmap", app.rules.request(opening.tree, root)).value ?? {};
  /** @type {{stones: Choice[], fairest: Choice[]}} */
  const { stones, fairest } = map ?? { stones: [], fairest: [] };
  const mark = (/** @type {number} */ chance) => ({ label: figure(chance), shade: Math.sign(chance - 0.5) * Math.min(Math.abs(chance - 0.5) * 3, 1), class: chance > 0.5 ? "swap" : undefined });
  const open = (/** @type {string} */ cell) => explore(extend(root, [cell]));
  return {
    view: { ...app.rules.view(root), marks: Object.fromEntries(stones.map(({ move, chance }) => [move, mark(chance)])) },
    status: ["Black's chance after each first stone"],
    pick: open,
    panel: [card("The swap map", map ? `from the ${map.source}` : "", !map && make("progress", { value: done, "aria-label": "The map's progress" }),
      make("p", {}, "As White, swap a stone that has a ring. As Black, open with one that is near 50. ✓ is a proved win for Black, and ✗ a proved loss."),
      fairest.length > 0 && make("p", { id: "fairest" }, "Nearest to even: ",
        ...fairest.map(({ move, chance }) => make("button", { class: "move", onclick: () => open(move) }, make("b", {}, move), ` ${odds(chance)}`))))],
  };
}

/** @type {import("../../../bitboard/view/shell.js").Screen} */
export const openingsScreen = {
  title: "Openings",
  ownAddress: true,
  enter([size, mode, list]) {
    if (!size) return;
    if (!emptyBoard(size)) return notify("The address names no board from 1 to 19.", true);
    const { tree } = restart(size, mode !== "no-swap"), moves = list ? list.split(",") : [];
    [opening.mode, tree.at] = [mode === "map" ? "map" : "book", extend(tree.root, moves)];
    if (movesTo(tree.at).length < moves.length) notify(`Move ${movesTo(tree.at).length + 1} of the address is illegal.`, true);
  },
  draw() {
    const { size, mode, tree } = opening, drawing = mode === "map" ? drawSwapMap() : drawBook();
    const choice = card("Openings", "",
      chips("Show", { book: "The book", map: "The swap map" }, mode, (wanted) => (opening.mode = wanted)),
      sizeField(size, (wanted) => restart(wanted, tree.swap), ["7", "9", "11", "13", "14", "19"]),
      mode === "book" && check("swap-rule", "With the swap rule", tree.swap, (swap) => restart(size, swap)));
    return { ...drawing, panel: [choice, ...drawing.panel], address: mode === "map" ? `${size}/map` : `${size}/${tree.swap ? "swap" : "no-swap"}/${movesTo(tree.at)}` };
  },
};
