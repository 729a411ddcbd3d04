import { make } from "../../../bitboard/view/dom.js";
import { drawMatch, playInMatch, startMatch } from "../../../bitboard/view/match.js";
import { app } from "../../../bitboard/view/shell.js";
import { NOTATION, squaresOf } from "../../../bitboard/view/slides.js";
import { button, buttons, card, chips } from "../../../bitboard/view/widgets.js";
import { STARTS, mover, newGame } from "./game.js";

let choosing = false;

/** @returns {import("../../../bitboard/view/shell.js").Drawing} */
function drawNewGame() {
  const form = { board: "5x4", colour: "white", level: "medium", ...app.store.get("form") }, game = newGame(form.board);
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) => app.store.set("form", { ...form, [key]: value });
  return {
    view: app.rules.view(game.root), preview: true, status: ["Slide your pieces into a line of three. White starts."],
    panel: [card("New game", "",
      chips("Board", Object.keys(STARTS), form.board, set("board")),
      chips("You play", ["white", "black", "random"], form.colour, set("colour")),
      chips("Level", ["beginner", "easy", "medium", "hard", "expert", "best"], form.level, set("level")),
      buttons(button("start", "Start", () => startMatch(game, form.colour, form.level), "primary")))],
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
    const { match, end } = app.game;
    if (!match || choosing) return drawNewGame();
    const choose = () => {
      choosing = true;
      app.render();
    };
    const { mine, hint, ...drawing } = drawMatch(match, choose, "Click a piece, and then a square beside it. A line may be diagonal.");
    drawing.panel.push(make("p", { class: "key" }, NOTATION));
    if (!mine) return drawing;
    const { marks, pick } = mover(end, playInMatch);
    return { ...drawing, pick, view: { ...drawing.view, marks, slides: hint ? [{ ...squaresOf(hint), label: "!", class: "best" }] : [] } };
  },
};
