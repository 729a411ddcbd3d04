import { make } from "../../../bitboard/view/dom.js";
import { isCell } from "../../../bitboard/view/hex.js";
import { drawMatch, playInMatch, startMatch } from "../../../bitboard/view/match.js";
import { app } from "../../../bitboard/view/shell.js";
import { plyOf } from "../../../bitboard/view/tree.js";
import { button, buttons, card, check, chips } from "../../../bitboard/view/widgets.js";
import { maySwap, newGame, positionOf } from "./game.js";
import { sizeField } from "./parts.js";

const LEVELS = { 1: "1, beginner", 2: "2", 3: "3, easy", 4: "4", 5: "5, medium", 6: "6", 7: "7", 8: "8, hard", 9: "9", 10: "10", best: "Best" };

let choosing = false;

/** @returns {import("../../../bitboard/view/shell.js").Drawing} */
function drawNewGame() {
  const form = { size: "9", colour: "black", level: "3", swap: false, ...app.store.get("form") };
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) => app.store.set("form", { ...form, ...app.store.get("form"), [key]: value });
  const game = Object.assign(newGame(form.size), { swap: form.swap });
  const start = () => startMatch(game, form.colour, form.level);
  const levels = Object.entries(LEVELS).map(([value, text]) => make("option", { value, selected: value === form.level }, text));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    set("level")(target.value);
    app.render();
  };
  return {
    view: app.rules.view(game.root), preview: true, status: ["Black joins top and bottom. White joins left and right."],
    pick(cell) {
      start();
      if (form.colour === "black") playInMatch(cell);
    },
    panel: [card("New game", "",
      sizeField(form.size, set("size")),
      chips("You play", ["black", "white", "random"], form.colour, set("colour")),
      chips("Level", [], "", () => {}, make("select", { id: "level", "aria-label": "Level", onchange }, ...levels)),
      check("swap-rule", "Swap rule: White may take over the first stone", form.swap, set("swap")),
      buttons(button("start", "Start", start, "primary")))],
  };
}

/** @type {import("../../../bitboard/view/shell.js").Screen} */
export const playScreen = {
  title: "Play",
  enter() {
    choosing = false;
    app.game.at = app.game.live ?? app.game.at;
  },
  draw() {
    const { game } = app, { match, end } = game;
    if (!match || choosing) return drawNewGame();
    const choose = () => {
      choosing = true;
      app.render();
    };
    let advice = match.human === "black" ? "Join top and bottom." : "Join left and right.";
    if (game.swap && !end.parent && match.human === "black") advice += " White may take over your first stone, so do not make it too strong.";
    if (plyOf(end)?.move === "swap-pieces" && match.human === "black") advice += " White has swapped: your stone is now White's, mirrored.";
    if (maySwap(game, end) && match.human === "white") advice += " If the first stone is strong, swap: it becomes yours, mirrored.";
    const { mine, hint, ...drawing } = drawMatch(match, choose, advice);
    if (!mine) return drawing;
    return {
      ...drawing,
      view: { ...drawing.view, ghost: match.human, marks: hint && isCell(hint) ? { [hint]: { class: "best", label: "!" } } : {} },
      actions: [maySwap(game, end) && button("swap", "Swap", () => playInMatch("swap-pieces"), "primary")],
      pick: (cell) => positionOf(end).stones[cell] || playInMatch(cell),
    };
  },
};
