import { need } from "../../../bitboard/view/calls.js";
import { download } from "../../../bitboard/view/controls.js";
import { capital, make } from "../../../bitboard/view/dom.js";
import { showOpener } from "../../../bitboard/view/library.js";
import { app, commit, enter } from "../../../bitboard/view/shell.js";
import { NOTATION, squaresOf } from "../../../bitboard/view/slides.js";
import { Tree, grow, plyOf } from "../../../bitboard/view/tree.js";
import { button, buttons, card, check, movesCard, standing, treeWays } from "../../../bitboard/view/widgets.js";
import { STARTS, logText, mover, newGame, outcomeWords } from "./game.js";

/** @typedef {import("./game.js").Outcome & {move: string}} Choice */

/** @param {Choice} choice */
const slideOf = ({ move, result, plies }) => ({ ...squaresOf(move), class: result, label: { draw: "=", unknown: "?" }[result] ?? result[0].toUpperCase() + plies });

/** @param {Choice[]} choices @param {string} turn @param {(move: string) => void} play */
const resultTable = (choices, turn, play) => make("div", { id: "thoughts" },
  make("table", { id: "candidates", class: "choices" },
    make("thead", {}, make("tr", {}, make("th", {}, "move"), make("th", {}, `${capital(turn)}'s result`))),
    make("tbody", {}, ...choices.map((choice) =>
      make("tr", {}, make("td", {}, make("button", { class: "move", onclick: () => play(choice.move) }, choice.move)), make("td", {}, outcomeWords(choice)))))),
  make("p", { class: "key" }, "On the board, W5 wins in 5 plies, L4 loses in 4, and = draws."),
  choices.some(({ result }) => result === "unknown") && make("p", { class: "key" }, "Run dc3 solve -board 7x6 once, and start the board again, to have every result of 7x6 exact."));

function recordCard() {
  const { game } = app, { root } = game;
  const passed = () => enter("study", Tree.from({ ...root.properties, PL: [app.rules.turn(root) === "white" ? "B" : "W"] }));
  return card("Game", app.rules.size(game),
    buttons(...Object.keys(STARTS).map((board) => button(`new-${board}`, `New ${board}`, () => enter("study", newGame(board)))),
      root.children.length === 0 && button("other-side", "Other side to move", passed),
      button("open", "Open…", showOpener), button("save", "Save the log", () => download(`dc3-${game.id}.log`, logText(game, game.end)))),
    make("p", { class: "key" }, NOTATION));
}

/** @type {import("../../../bitboard/view/shell.js").Screen} */
export const studyScreen = {
  title: "Study",
  draw() {
    const { game, rules, store } = app, on = store.get("engine") ?? true;
    const from = plyOf(game.at)?.move === "resign" ? (game.at.parent ?? game.at) : game.at, over = rules.result(from), turn = rules.turn(from);
    const answer = on && !over ? need("analyse", rules.request(game, from)) : undefined;
    /** @type {Choice[]} */
    const choices = answer?.value?.moves ?? [];
    const play = (/** @type {string} */ move) => {
      game.at = grow(from, turn, move);
      commit();
    };
    const { marks, pick } = mover(from, play);
    return {
      view: { ...rules.view(from), marks, slides: choices.map(slideOf) },
      status: standing(game.at),
      ways: { ...treeWays(game.at), B: choices[0] && (() => play(choices[0].move)) },
      pick: over ? undefined : pick,
      panel: [
        card(check("engine", "Engine", on, (wanted) => store.set("engine", wanted)), answer && !answer.done ? "thinking" : "", answer && resultTable(choices, turn, play)),
        movesCard(undefined),
        recordCard(),
      ],
    };
  },
};
