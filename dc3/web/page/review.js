import { need } from "../../../bitboard/view/calls.js";
import { byId, capital, draw, make } from "../../../bitboard/view/dom.js";
import { showGraph } from "../../../bitboard/view/graph.js";
import { showOpener } from "../../../bitboard/view/library.js";
import { app, enter, visit } from "../../../bitboard/view/shell.js";
import { NOTATION } from "../../../bitboard/view/slides.js";
import { grow, movesTo, pathTo } from "../../../bitboard/view/tree.js";
import { linkMoves } from "../../../bitboard/view/verdict.js";
import { button, buttons, card, lineList, lineWays, standing, titleOf } from "../../../bitboard/view/widgets.js";
import { outcomeWords } from "./game.js";

/** @typedef {import("./game.js").Outcome} Outcome */
/** @typedef {{number: number, player: string, move: string, before: Outcome, after: Outcome, mistake: boolean, better: string[]}} Judged */

const BLUNDER = { class: "blunder", label: "??" };

/** A result that is not known lies with the draws. @param {string} player @param {Outcome} outcome */
const blackShare = (player, { result }) => 0.5 + (player === "black" ? 0.5 : -0.5) * ({ win: 1, loss: -1 }[result] ?? 0);

/** @param {Judged | undefined} judged */
function judgedText(judged) {
  if (!judged) return make("div", { id: "verdict" }, make("p", {}, "Step through the game."));
  const { number, player, move, before, after, mistake, better } = judged, { game, rules } = app;
  const showBetter = () => {
    const from = game.line[number - 1];
    better.reduce((node, step) => grow(node, rules.turn(node), step), from);
    Object.assign(game, { at: grow(from, rules.turn(from), better[0]), changed: Date.now() });
    enter("study");
  };
  return make("div", { id: "verdict" }, make("p", {},
    make("b", {}, `${number}. ${capital(player)} ${move}`), mistake && make("b", { class: "blunder" }, ` throws away a ${before.result}`), make("br"),
    `Before: ${outcomeWords(before)}. After: ${move === "resign" ? "loss" : outcomeWords(after)}.`, make("br"),
    ...(mistake ? ["Better is ", make("button", { id: "better", class: "link-like", onclick: showBetter }, better[0]), "."] : [])));
}

/** @type {import("../../../bitboard/view/shell.js").Screen} */
export const reviewScreen = {
  title: "Review",
  draw() {
    const { game, rules } = app, { line } = game;
    game.at = pathTo(game.at).findLast((node) => line.includes(node)) ?? line[0];
    if (line.length < 2) {
      const words = make("p", {}, "A review names each move that threw away a win or a draw. Play a game first, or open one.");
      return { view: rules.view(game.at), status: standing(game.at), preview: true, panel: [card("Review", "", words, buttons(button("open", "Open…", showOpener, "primary")))] };
    }
    const { done = 0, review } = need("review", rules.request(game, game.end)).value ?? {};
    /** @type {Judged[]} */
    const moves = review?.moves ?? [];
    const now = movesTo(game.at).length, marked = moves.filter(({ mistake }) => mistake), judged = moves[now - 1];
    const go = (/** @type {number} */ number) => () => visit(line[number]), to = (/** @type {Judged | undefined} */ target) => target && go(target.number);
    const points = moves.flatMap(({ number, player, before, after, mistake }) =>
      [...(number === 1 ? [{ number: 0, chance: blackShare(player, before) }] : []), { number, chance: blackShare(player, after), mark: mistake ? "blunder" : "" }]);
    return {
      view: { ...rules.view(game.at), badge: judged?.mistake && judged.move !== "resign" ? BLUNDER : undefined },
      status: standing(game.at),
      ways: { earlier: to(marked.findLast(({ number }) => number < now)), ...lineWays(), later: to(marked.find(({ number }) => number > now)) },
      panel: [
        card("Who wins with best play", titleOf(game), draw("svg", { id: "graph", role: "img", "aria-label": "The result with best play after each move" }),
          !review && make("progress", { value: done, "aria-label": "The review's progress" }), judgedText(judged)),
        card("Marked moves", "",
          make("ul", { id: "marked" }, ...marked.map(({ number, player, move, before, after }) => make("li", {},
            make("button", { class: "move", "aria-current": number === now && "step", onclick: go(number) },
              `${number}. ${capital(player)} ${move}: `, make("b", { class: "blunder" }, `${before.result} to ${after.result}`))))),
          make("p", { id: "summary" }, ...linkMoves(review?.summary ?? "", (number, words) => make("button", { class: "link-like", onclick: go(number) }, words)))),
        card("Moves", "", lineList((node) => (marked.some(({ number }) => line[number] === node) ? BLUNDER : undefined)), make("p", { class: "key" }, NOTATION)),
      ],
      drawn: () => showGraph(byId("graph"), { first: 0, last: line.length - 1, now, points, labels: ["Black", "draw", "White"], pick: (number) => visit(line[number]) }),
    };
  },
};
