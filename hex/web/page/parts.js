// The parts that several of Hex's screens have.
import { swatch } from "../../../bitboard/view/board.js";
import { notify } from "../../../bitboard/view/controls.js";
import { capital, make } from "../../../bitboard/view/dom.js";
import { app } from "../../../bitboard/view/shell.js";
import { odds } from "../../../bitboard/view/verdict.js";
import { chips } from "../../../bitboard/view/widgets.js";
import { emptyBoard } from "./game.js";

/** @typedef {import("../../../bitboard/view/verdict.js").Choice} Choice */

/** @param {string} size @param {(size: string) => unknown} set */
export function sizeField(size, set, usual = ["7", "9", "11", "13", "19"]) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const board = emptyBoard(target.value);
    if (!board) return notify("A size is from 1 to 19, such as 10, or a width and a height, such as 9x7.", true);
    notify("");
    set(board.width === board.height ? `${board.width}` : `${board.width}x${board.height}`);
    app.render();
  };
  return chips("Size", usual, size, set, make("input", { id: "size", value: usual.includes(size) ? "" : size, placeholder: "other", "aria-label": "Another size, such as 10 or 9x7", onchange }));
}

/** @type {string[] | undefined} the line that the mouse is over, which the board shows */
let hovered;

export const hoveredLine = () => hovered;

/** @param {number} count */
export const roughly = (count) => count.toLocaleString("en", { notation: "compact" });

/**
 * @param {Choice[]} choices @param {string} mover @param {string} effort the title of the visits
 * @param {(line: string[]) => void} play
 */
export function choiceTable(choices, mover, effort, play) {
  const hover = (/** @type {string[] | undefined} */ line) => (/** @type {PointerEvent} */ event) => {
    if (event.pointerType !== "mouse" || `${hovered}` === `${line}`) return;
    hovered = line;
    app.render();
  };
  const moveIn = (/** @type {string[]} */ line, /** @type {number} */ i) => {
    const onclick = () => {
      hovered = undefined;
      play(line.slice(0, i + 1));
    };
    return make("button", { class: "move", tabindex: i > 0 && -1, onclick, onpointermove: hover(i > 0 ? line.slice(0, i + 1) : undefined), onpointerleave: hover(undefined) }, line[i]);
  };
  return make("table", { id: "candidates", class: choices.length > 8 ? "choices long" : "choices" },
    make("thead", {}, make("tr", {}, ...["move", `${capital(mover)}'s chance`, effort, "line"].map((title) => make("th", {}, title)))),
    make("tbody", {}, ...choices.map(({ chance, visits, pv }) => make("tr", {},
      make("td", {}, moveIn(pv, 0)), make("td", {}, odds(chance)), make("td", {}, visits ? roughly(visits) : ""),
      make("td", { class: "line" }, make("div", {}, ...pv.slice(1, 9).map((_, i) => moveIn(pv, i + 1))))))));
}

// A line belongs to the position that it was pointed at in.
for (const kind of ["keydown", "hashchange"]) addEventListener(kind, () => (hovered = undefined), true);
addEventListener("pointermove", ({ target }) => {
  if (!hovered || (target instanceof Element && target.closest("#candidates"))) return;
  hovered = undefined;
  app.render();
});

/** A zone's sign, and what it means. @param {string} kind @param {string} words */
export const reason = (kind, words) => make("p", { class: "reason", "data-kind": kind }, swatch(kind), words);
