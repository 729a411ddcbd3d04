// "Try again" at a marked move: the board goes back, and the engine judges another try.
import { need } from "../../../bitboard/view/calls.js";
import { capital, make } from "../../../bitboard/view/dom.js";
import { after, hexView, lineView, other, winningChain } from "../../../bitboard/view/hex.js";
import { app, visit } from "../../../bitboard/view/shell.js";
import { odds, percent } from "../../../bitboard/view/verdict.js";
import { button, buttons, card, sideDot } from "../../../bitboard/view/widgets.js";
import { lineText, maySwap, positionOf } from "./game.js";

/** @typedef {import("../../../bitboard/view/verdict.js").Verdict} Verdict */

/** @type {{verdict?: Verdict, tried?: string, told?: boolean}} */
export const retry = {};

/** @param {Verdict} verdict @param {string} [tried] */
export function startRetry(verdict, tried, told = false) {
  Object.assign(retry, { verdict, tried, told });
  visit(app.game.line[verdict.number]);
}

/** The review's own figure, if it has one. @param {Verdict} verdict @param {import("../../../bitboard/view/tree.js").TreeNode} before @param {string} tried @returns {{chance: number, pv: string[]} | undefined} */
function worth(verdict, before, tried) {
  const known = [{ move: verdict.move, chance: verdict.after, pv: [verdict.move, ...verdict.reply] }, ...verdict.candidates].find(({ move }) => move === tried);
  const unsettled = verdict.before === 1 && known && known.chance > 0 && known.chance < 1;
  if (known && !unsettled) return known;
  if (winningChain(after(positionOf(before), tried, verdict.player)).length > 0) return { chance: 1, pv: [tried] };
  const game = lineText({ parent: before, properties: { [verdict.player[0].toUpperCase()]: [tried] }, children: [] });
  const { done, value } = need("analyse", { game, swap: app.game.swap, brief: true });
  return done ? { chance: 1 - value.chance, pv: [tried, ...value.pv] } : undefined;
}

/**
 * @param {Verdict} verdict @param {Verdict[]} marked @param {number} slight the percentage points that make an inaccuracy
 * @returns {import("../../../bitboard/view/shell.js").Drawing}
 */
export function drawRetry(verdict, marked, slight) {
  const { game } = app, { tried, told } = retry, { number, player, move, better } = verdict;
  const before = game.line[number].parent ?? game.root, position = { ...positionOf(before), turn: player };
  const found = tried === undefined ? undefined : worth(verdict, before, tried);
  const good = found && tried !== move && (tried === better || found.chance === 1 || (found.chance > 0 && percent(verdict.before) - percent(found.chance) < slight));
  const next = marked.find((later) => later.number > number), attempt = (/** @type {string | undefined} */ choice) => startRetry(verdict, choice);
  const leave = () => {
    retry.verdict = undefined;
    app.render();
  };

  /** @type {import("../../../bitboard/view/dom.js").Child[]} */
  let status = [sideDot(player), make("b", {}, `Find a better move for ${capital(player)} than ${move}`)];
  if (tried) status = [`Judging ${tried}…`];
  if (found) {
    const outcome = { 0: "loses, by proof", 1: "wins, by proof" }[found.chance] ?? `leaves ${capital(player)} ${odds(found.chance)}`;
    status = [make("b", { class: good ? "good" : "bad" }, told ? "The answer:" : good ? "✓ Good." : "✗ Not that."), ` ${tried} ${outcome}.`];
  }
  const answered = found && !good && found.pv[1];
  return {
    view: tried ? lineView(position, answered ? found.pv.slice(0, 2) : [tried]) : { ...hexView(position), ghost: player, marks: /\d/.test(move) ? { [move]: { label: "✗" } } : {} },
    status,
    ways: { Escape: leave, T: () => attempt(undefined), N: next && (() => startRetry(next)) },
    actions: [!tried && maySwap(game, before) && button("swap", "Swap", () => attempt("swap-pieces"))],
    pick: (cell) => position.stones[cell] || attempt(cell),
    panel: [card(`Try again at move ${number}`, "",
      make("p", {}, `In the game, ${move} took ${capital(player)}'s chance from ${odds(verdict.before)} to ${odds(verdict.after)}. `,
        answered && `After ${tried}, ${capital(other(player))} answers ${answered}. Click another cell to try that instead.`),
      buttons(button("next-mistake", "Next marked move", next && (() => startRetry(next)), good ? "primary reveals" : "reveals"),
        button("answer", "Show the answer", Boolean(better) && (() => startRetry(verdict, better, true)), "reveals"), button("leave", "Back to the review", leave)))],
  };
}
