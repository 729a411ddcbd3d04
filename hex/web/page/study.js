import { call, need } from "../../../bitboard/view/calls.js";
import { copyLink, download, notify } from "../../../bitboard/view/controls.js";
import { capital, draw, make } from "../../../bitboard/view/dom.js";
import { lineView, other, winningChain } from "../../../bitboard/view/hex.js";
import { showOpener } from "../../../bitboard/view/library.js";
import { app, commit } from "../../../bitboard/view/shell.js";
import { choiceMarks, percent } from "../../../bitboard/view/verdict.js";
import { button, buttons, card, check, movesCard, standing, treeWays } from "../../../bitboard/view/widgets.js";
import { extend, hexworldLink, maySwap, positionOf, treeText } from "./game.js";
import { choiceTable, hoveredLine, roughly } from "./parts.js";
import { keepReviewing, reviewBadges } from "./review.js";
import { drawSetUp, setUp, startSetUp } from "./setup.js";
import { explain } from "./why.js";

/** @param {string[]} moves */
function whatIf(moves) {
  app.game.at = extend(app.game.at, moves);
  commit();
}

/** @param {{chance: number, turn: string, winner: string} | undefined} report */
function balance(report) {
  const black = !report ? 0.5 : report.turn === "black" ? report.chance : 1 - report.chance;
  // A side is named only if its part of the bar has room.
  const words = (/** @type {string} */ colour, /** @type {number} */ share) =>
    !report ? "" : !report.winner ? (share < 28 ? "" : `${capital(colour)} ${share}%`) : report.winner === colour ? `${capital(colour)} wins, by proof` : "";
  const share = report?.turn === "white" ? 100 - percent(report.chance) : percent(black);
  return draw("svg", { id: "balance", role: "img", "aria-label": `${words("black", share)} ${words("white", 100 - share)}` },
    draw("rect", { width: `${100 * black}%`, height: "100%" }),
    draw("text", { x: "2%", y: "50%" }, words("black", share)), draw("text", { x: "98%", y: "50%", "text-anchor": "end" }, words("white", 100 - share)));
}

function saveSGF() {
  const text = treeText(app.game), name = `hex-${app.game.id}.sgf`;
  // Without the engine the file is less tidy, but it is whole.
  call("sgf", { game: text }).then(({ sgf }) => download(name, sgf), () => download(name, text));
}

function recordCard() {
  const { game } = app;
  const setSwap = (/** @type {boolean} */ swap) => {
    game.swap = swap;
    commit();
  };
  return card("Game", app.rules.size(game),
    !game.match && check("swap-rule", "It has the swap rule", game.swap, setSwap),
    buttons(button("open", "Open…", showOpener), button("set-up", "New or set up", startSetUp, "reveals"),
      button("save", "Save SGF", saveSGF), button("copy", "Copy hexworld link", () => copyLink(hexworldLink(game.at)))));
}

/** @type {import("../../../bitboard/view/shell.js").Screen} */
export const studyScreen = {
  title: "Study",
  enter: () => (setUp.draft = undefined),
  draw() {
    if (setUp.draft) return drawSetUp(setUp.draft);
    keepReviewing();
    const { game, rules, store } = app, { at } = game, position = positionOf(at);
    const over = winningChain(position).length > 0, on = store.get("engine") ?? true, request = rules.request(game, at);
    // A tab that is out of sight leaves the engine to the others.
    const answer = on && !over && !document.hidden ? need("analyse", request) : undefined, report = answer?.value;
    const choices = report?.candidates ?? [], why = explain(request, position, over, Boolean(report?.winner)), line = hoveredLine();
    const toggle = (/** @type {boolean} */ wanted) => store.set("engine", wanted);
    const source = { book: "from the book", solver: "proved", rules: "proved" }[/** @type {string} */ (report?.source)];
    const effort = report ? [source, report.nodes > 0 && `${roughly(report.nodes)} positions`, !answer.done && "thinking"].filter(Boolean).join(" · ") : "";
    const winner = position.stones[winningChain(position)[0]];
    return {
      view: line ? lineView(position, line) : {
        ...rules.view(at), ...why.view, badge: reviewBadges(at), ghost: over ? undefined : position.turn,
        marks: choiceMarks(report?.chance === 0 ? choices.slice(0, 1) : choices, choices[0]?.move), // when all moves lose, only the longest resistance matters
      },
      status: standing(at),
      ways: {
        ...treeWays(at),
        B: choices[0] && (() => whatIf([choices[0].move])),
        E: () => {
          toggle(!on);
          app.render();
        },
      },
      actions: [maySwap(game, at) && button("swap", "Swap", () => whatIf(["swap-pieces"]))],
      pick: (cell) => (over ? notify(`${capital(winner)} has won. Step back to try something else for ${capital(other(winner))}.`) : whatIf([cell])),
      panel: [
        card(check("engine", "Engine", on, toggle), make("small", { id: "effort" }, effort), on && !over && balance(report),
          on && !over && make("div", { id: "thoughts" }, answer?.error ?? choiceTable(choices, position.turn, "visits", whatIf))),
        movesCard(reviewBadges, !over && button("pass", "Pass", () => whatIf(["pass"]), "reveals")),
        why.card,
        recordCard(),
      ],
    };
  },
};
